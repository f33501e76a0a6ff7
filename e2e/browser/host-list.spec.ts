import type { SimulatorControl } from "@/simulator/control/client";
import { workbook } from "@/testing/workbook";
import { expectAccessible } from "./axe";
import { choice, isolatedHosts, listed, named, openDevices } from "./device-dialogs";
import { expect, harbour, northmill, test } from "./fixtures";
import { field } from "./operations-screen";
import { button, chooseFile, dialog, selectionBar } from "./screen";

const twoAccounts = {
  secondAccount: true,
  before: async (upstream: SimulatorControl) => {
    for (const name of ["WS-1", "WS-2", "WS-10", "TILL"]) await upstream.addDevice(named(name));
    await upstream.addDevice(named("TILL", { account: harbour, ip_address: "10.9.9.9" }));
  },
};

test("a pasted list selects what matched and what was chosen, and nothing else", async ({
  page,
  start,
}) => {
  const parapet = await start(twoAccounts);
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await openDevices(page, parapet);
  await button(page, "Paste a list…").click();
  await field(page, "Hosts").fill("ws-1\nWS-1$\ntill\nws-2.elsewhere.example\nWS-3\nWS-4");
  await expectAccessible(page);
  await button(page, "Find devices").click();

  await expect(dialog(page)).toContainText("1 matched, 2 ambiguous, 2 not found");
  await expect(listed(page, "Ambiguous").last()).toContainText(
    "matches only a device in another domain",
  );
  await expect(dialog(page).getByRole("radio", { checked: true })).toHaveCount(0);
  await expectAccessible(page);
  await button(page, "Copy the hosts that were not found").click();
  await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toBe("WS-3\nWS-4");
  await page.getByRole("radio", { name: /Harbour.*corp\.harbour.*10\.9\.9\.9/ }).check();
  await button(page, "Select 2 devices").click();

  await expect(selectionBar(page)).toContainText("2 selected");
  await button(page, "Isolate…").click();
  await expect(dialog(page)).toHaveAccessibleName("Isolate 2 devices in 2 accounts?");
  await field(page, "Reason").fill("From the ticket");
  await button(page, "Isolate 2 devices").click();
  await expect.poll(() => isolatedHosts(parapet, northmill)).toEqual(["WS-1"]);
  await expect.poll(() => isolatedHosts(parapet, harbour)).toEqual(["TILL"]);
});

test("a file is read as it is, in the page's account, by the column that is chosen", async ({
  page,
  start,
}) => {
  const parapet = await start(twoAccounts);
  await openDevices(page, parapet, `/devices?account=${northmill}`);
  await button(page, "Paste a list…").click();
  await chooseFile(page, "huge.csv", new Uint8Array(5 * 1024 * 1024 + 1));
  await expect(dialog(page).getByRole("alert")).toHaveText("The list is larger than 5 MB.");

  const table = [
    ["Source host", "Target host"],
    ["WS-1", "WS-2"],
    ["WS-10", "TILL"],
  ];
  await chooseFile(page, "spread.xlsx", workbook({ Spread: table, Older: [["WS-1"]] }));
  await expect(dialog(page)).toContainText("Several columns name devices.");
  await expect(button(page, "Select 0 devices")).toBeDisabled();
  await choice(page, "Column").selectOption("Target host");
  await expect(listed(page, "Matched")).toHaveText([/^WS-2/, /^TILL/]);
  await expect(dialog(page)).toContainText('The sheet "Older" was not read');
  await choice(page, "Column").selectOption("Source host");
  await expect(listed(page, "Matched")).toHaveText([/^WS-1\D/, /^WS-10/]);

  await choice(page, "Sheet").selectOption("Older");
  await expect(listed(page, "Matched")).toHaveText([/^WS-1\D/]);

  await button(page, "Back").click();
  const utf16 = [...Buffer.from("\uFEFFOwner\tHost\r\nWS-1\tTILL\r\n", "utf16le")];
  const dataTransfer = await page.evaluateHandle((bytes) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([new Uint8Array(bytes)], "export.txt"));
    return transfer;
  }, utf16);
  await field(page, "Hosts").dispatchEvent("drop", { dataTransfer });
  await expect(listed(page, "Matched")).toHaveText([/^TILL/]);
  await expect(choice(page, "Column")).toHaveValue("2");
  await button(page, "Select 1 device").click();
  await expect(selectionBar(page)).toContainText("1 selected");

  await button(page, "Paste a list…").click();
  await field(page, "Hosts").fill("WS-1\nWS-2");
  await button(page, "Find devices").click();
  await expect(dialog(page)).toContainText("This list replaces your selection of 1 device.");
  await button(page, "Select 2 devices").click();
  await expect(selectionBar(page)).toContainText("2 selected");
});
