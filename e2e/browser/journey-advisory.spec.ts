import type { Page } from "@playwright/test";
import { apiClient } from "@/testing/api-client";
import { infected } from "@/testing/containment";
import { expectAccessible } from "./axe";
import { openWhenRead } from "./devices-screen";
import { expect, inPanel, northmill, openAs, test } from "./fixtures";
import { button, dialog, field, mainAlert, panel, row, toasts } from "./screen";

const hash = "9f2c4b7a1d8e4f60a3b5c7d9e1f20384";
const advisory = `The loader arrives as invoice.zip, and has the MD5 ${hash}.
It calls evil[.]example, spare[.]example, 198.51.100[.]7 and 10.2.0.14.`;

async function drop(page: Page, name: string, text: string) {
  const dataTransfer = await page.evaluateHandle(
    (file) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([file.text], file.name));
      return transfer;
    },
    { name, text },
  );
  await page.getByRole("main").dispatchEvent("drop", { dataTransfer });
}

test("an advisory is pasted, shows who is affected, is watched and is acted on", async ({
  page,
  start,
}) => {
  test.slow();
  const parapet = await start({
    incidents: [{ summary: "Unrelated", threatDetails: { domain: "notevil.example" } }],
    before: async (upstream) => {
      const { id } = await upstream.addDevice({ host_name: "FIN-LT-014", type: 2 });
      const loader = { summary: "Loader ran", threatDetails: { md5: hash } };
      await upstream.addIncident(infected(id, "FIN-LT-014", loader));
    },
  });
  const tick = (name: string) => page.getByRole("checkbox", { name, exact: true });
  const records = page.getByRole("list", { name: "Records" }).getByRole("link");

  await test.step("it is pasted into the palette, and swept", async () => {
    await openWhenRead(page, parapet, "/incidents");
    await expect(row(page, "Loader ran")).toBeVisible();
    await page.keyboard.press("Control+k");
    await dialog(page).getByRole("combobox").fill(advisory.replace("\n", " "));
    await page.getByRole("option", { name: "Sweep for these indicators" }).click();
    await expect(tick("evil.example")).toBeChecked();
    await expect(tick("10.2.0.14")).not.toBeChecked();
    await tick("spare.example").click();
    await expectAccessible(page);

    await page.reload();
    await expect(tick("spare.example")).not.toBeChecked();
    await button(page, /^Sweep for/).click();
    await expect(records).toHaveText(["Loader ran"]);
    await expect(page.getByText(/^1 of \d indicators matched 1 incident\./)).toBeVisible();
    await expectAccessible(page);
  });

  await test.step("the device is scanned and isolated", async () => {
    await tick("FIN-LT-014").click();
    await button(page, "Scan 1 device…").click();
    await button(page, "Scan 1 device").click();
    await expect(toasts(page)).toContainText(/Scan 1 device.*Started/);
    await button(page, "Isolate 1 device…").click();
    await dialog(page).getByRole("textbox", { name: "Reason" }).fill("It ran the loader");
    await button(page, "Isolate 1 device").click();
    await expect
      .poll(() => parapet.upstream.devices(northmill))
      .toMatchObject([{ isolationState: 1 }]);
  });

  await test.step("once it is watched, it marks the next incident", async () => {
    await records.click();
    await expect(page.getByRole("heading", { name: "Loader ran" })).toBeVisible();
    await page.goBack();
    await button(page, "Keep watching…").click();
    await expect(dialog(page)).toContainText("In 90 days.");
    await field(page, "Name").fill("Invoice loader");
    await button(page, /^Watch \d indicators/).click();
    await expect(page.getByRole("heading", { name: "Invoice loader" })).toBeVisible();

    await button(page, "Edit…").click();
    await tick(hash).click();
    await dialog(page).getByLabel("More indicators").fill("late[.]example");
    await button(page, "Add to the list").click();
    await expect(tick("late.example")).toBeChecked();
    await button(page, "Save").click();
    await expect(page.getByRole("heading", { name: /^Not in detections since/ })).toBeVisible();

    await parapet.upstream.addIncident({
      id: "next",
      summary: "Beacon",
      timestamp: new Date().toISOString(),
      threatDetails: { url: "https://cdn.late.example/ping" },
    });
    await expect(page.getByText(/^1 of \d indicators matched 1 incident\./)).toBeVisible();
    await page.goto(parapet.url + inPanel("next"));
    await expect(panel(page).getByRole("list", { name: "Watchlists" })).toHaveText(
      "On the watchlist Invoice loader late.example",
    );
  });

  await test.step("another list’s addresses are blocked in one operation, and its incident becomes a case", async () => {
    await parapet.upstream.addIncident({
      summary: "Call home",
      status: "new",
      timestamp: new Date().toISOString(),
      threatDetails: { dstAddr: "198.51.100.7" },
    });
    const values = ["198.51.100[.]7", "198.51.100.8", "203.0.113.0/24", "10.2.0.14"];
    const indicators = values.map((value) => ({ type: "address", value }));
    const api = apiClient(parapet, parapet.tokens.admin);
    const { json } = await api("/watchlists", {
      body: { name: "Loader", accounts: "all", indicators },
    });
    await openAs(page, "admin", `${parapet.url}/watchlists/${json.id}`);
    await expect(page.getByText(/matched 1 incident/)).toBeVisible();

    await button(page, "Block addresses…").click();
    const targets = dialog(page).getByRole("region", { name: "Targets" });
    await expect(targets).toHaveText("2 addresses198.51.100.7, 198.51.100.8");
    await expect(dialog(page)).toContainText("the vendor blocks no networks: 203.0.113.0/24");
    await expectAccessible(page);
    await button(page, "Block 2 addresses").click();
    await expect
      .poll(async () =>
        (await parapet.upstream.calls()).filter(
          ({ method, path }) => method === "POST" && path.endsWith("/actions"),
        ),
      )
      .toHaveLength(2);

    await button(page, "Make a case…").click();
    await button(page, "Make a case of 1 incident").click();
    await expect(page).toHaveURL(/\/cases\//);
  });

  await test.step("that list is deleted, and a file is dropped", async () => {
    await page.goBack();
    await button(page, "Delete…").click();
    await button(page, "Delete the watchlist").click();
    await expect(page.getByRole("grid")).toContainText("Invoice loader");
    await expect(page.getByText(/^1 watchlist\b/)).toBeVisible();

    await page.goto(`${parapet.url}/watchlists/sweep`);
    await expect(field(page, "Advisory")).toBeFocused();
    await drop(page, "alert.pdf", "%PDF-1.7");
    await expect(mainAlert(page)).toContainText("The advisory is a PDF");
    await drop(page, "feed.csv", "type,value\nip,203.0.113.57\n");
    await expect(page.getByRole("heading", { name: "1 value found in feed" })).toBeVisible();
  });
});
