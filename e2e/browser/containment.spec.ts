import { infected } from "@/testing/containment";
import { md5, writes } from "@/testing/operations";
import { expectAccessible } from "./axe";
import { openWhenRead } from "./devices-screen";
import { expect, harbour, inPanel, northmill, test } from "./fixtures";
import { field, link } from "./operations-screen";
import { button, dialog, followToNewTab, panel, row, timeline } from "./screen";
import { hold } from "./slow-link";

test("a device matched by name waits to be ticked, and a failed step is retried from the receipt", async ({
  page,
  start,
}) => {
  const parapet = await start({
    before: async (upstream) =>
      void (await upstream.addDevice({ host_name: "FIN-LT-014", type: 2 })),
    incidents: [infected("entity-7", "FIN-LT-014", { id: "a" })],
    at: inPanel("a"),
  });
  const { upstream } = parapet;
  const device = dialog(page).getByRole("checkbox", { name: "FIN-LT-014", exact: true });
  const steps = page.getByRole("list", { name: "Steps" }).getByRole("listitem");

  await upstream.setFault("error", { method: "POST", path: "/actions$", status: 400, times: 1 });
  await page.route("**/containment", (route) => route.abort(), { times: 1 });
  await button(page, "Contain…").click();
  await expect(dialog(page).getByRole("alert")).toContainText("nothing can be sent");
  await button(page, "Try again").click();

  await expect(dialog(page).getByRole("list", { name: "Devices" })).toContainText(
    "Matched by name",
  );
  await expect(device).not.toBeChecked();
  await expect(dialog(page).getByLabel("Isolate FIN-LT-014")).toBeChecked();
  await expect(dialog(page)).toContainText("This will wait for an admin.");

  // A device that turns up now is not among those that were reviewed.
  const latecomer = await upstream.addDevice({ host_name: "LATE" });
  await upstream.addIncident(infected(latecomer.id, "LATE"));
  await device.click();
  await expect(dialog(page)).toContainText("Isolate FIN-LT-014: done by isolating the device");
  await expect(dialog(page)).not.toContainText("This will wait for an admin.");
  await dialog(page).getByLabel("Delete file").check();
  await dialog(page).getByLabel("The entire computer").check();
  const confirm = button(page, "Isolate and scan 1 device, run 1 action");
  await expect(confirm).toBeDisabled();
  await field(page, "Reason").fill("It is encrypting");
  await expectAccessible(page);
  const release = await hold(page, "**/containment");
  await confirm.dblclick();
  await expect(button(page, "Cancel")).toBeDisabled();
  await expect(button(page, "Dismiss")).toBeDisabled();
  await page.keyboard.press("Escape");
  await expect(dialog(page)).toBeVisible();
  release();

  await expect(steps).toHaveText([
    /^Isolate 1 device Done.*FIN-LT-014 \(matched by name\)/,
    /^Delete file on FIN-LT-014 Failed.*400/,
    /^Scan 1 device Started/,
  ]);
  expect(await writes(parapet)).toHaveLength(3);
  expect(await upstream.scans()).toMatchObject([
    { body: { task_name: "Containment: Ransomware" } },
  ]);

  await timeline(page).getByRole("link", { name: "Receipt" }).click();
  await expect(page.getByRole("region", { name: "3. Scan 1 device" })).toContainText(
    "The entire computer",
  );
  await expectAccessible(page);
  await button(page, "Retry failed…").click();
  await expect(dialog(page).getByRole("listitem")).toHaveText([/^Delete file on FIN-LT-014/]);
  await button(page, "Run 1 action").click();
  // The dialog has a link of the same name.
  await expect(dialog(page)).toBeHidden();
  await link(page, "Ransomware").click();

  await expect(page).toHaveURL(new RegExp(`/incidents/${northmill}/a$`));
  await expect(steps.last()).toHaveText(/^Delete file on FIN-LT-014 Done/);
  await expect(timeline(page)).toContainText("Containment, retried");
  expect(await writes(parapet)).toHaveLength(4);
});

test("Contain links to a containment that is already waiting, and keeps what was typed", async ({
  page,
  start,
}) => {
  await start({ incidents: [infected("entity-7", "FIN-LT-014", { id: "a" })], at: inPanel("a") });
  await button(page, "Contain…").click();
  await field(page, "Reason").fill("It is encrypting");
  await button(page, "Run 1 action").click();
  await expect(timeline(page)).toContainText("Waiting for approval");

  await button(page, "Contain…").click();

  await expect(dialog(page)).toContainText(
    "A containment is already waiting for approval. analyst@corp.example requested it",
  );

  await field(page, "Reason").fill("It is still encrypting");
  const receipt = await followToNewTab(dialog(page).getByRole("link", { name: "Run 1 action" }));
  await expect(receipt.getByRole("main")).toContainText("It is encrypting");
  await expect(field(page, "Reason")).toHaveValue("It is still encrypting");
});

test("a scan that reaches another account is not named after the incident", async ({
  page,
  start,
}) => {
  const parapet = await start({
    secondAccount: true,
    before: async (upstream) => {
      await upstream.addDevice({ device_id: "ours", host_name: "OURS" });
      await upstream.addDevice({ device_id: "theirs", host_name: "THEIRS", account: harbour });
    },
    incidents: [
      infected("ours", "OURS", { id: "a" }),
      infected("theirs", "THEIRS", { account: harbour }),
    ],
  });
  await openWhenRead(page, parapet, inPanel("a"));

  await button(page, "Contain…").click();
  await dialog(page).getByLabel("Widen to the 1 other device").check();
  await field(page, "Reason").fill("It is spreading");
  await button(page, /^Isolate and scan 2 devices/).click();

  await expect
    .poll(() => parapet.upstream.scans(harbour))
    .toMatchObject([{ body: { task_name: "Containment" } }]);
});

test("the laptop is contained while the server waits, also if that request fails at first", async ({
  page,
  start,
}) => {
  const threatDetails = { md5, technique: "T1486", commandLine: "powershell -enc PABiAD4A" };
  const parapet = await start({
    before: async (upstream) => {
      await upstream.addDevice({ device_id: "pc", host_name: "LAPTOP", type: 2 });
      await upstream.addDevice({ device_id: "srv", host_name: "SERVER", type: 3 });
    },
    incidents: [
      infected("pc", "LAPTOP", { id: "a", threatDetails }),
      infected("pc", "LAPTOP", { summary: "Sibling" }),
      infected("srv", "SERVER", { summary: "On the server" }),
    ],
  });
  await openWhenRead(page, parapet, inPanel("a"));
  await expect(panel(page)).toContainText("T1486 Data Encrypted for Impact");
  await expect(panel(page)).toContainText("Decoded<b>");
  await page.route("**/containment", (route) =>
    route.request().postData()?.includes('"srv"') ? route.abort() : route.continue(),
  );

  await button(page, "Contain…").click();
  await dialog(page).getByLabel("Widen to the 1 other device").check();
  await field(page, "Reason").fill("It is spreading");
  await dialog(page)
    .getByLabel(/^Type /)
    .fill("2");
  await expectAccessible(page);
  await button(page, "Isolate and scan 1 device now, request the rest").click();
  await expect(dialog(page)).toContainText("What needed no approval has started.");
  await expect(dialog(page).getByRole("listitem")).toHaveText([/SERVER/]);
  await page.unroute("**/containment");
  await dialog(page)
    .getByLabel(/^Type /)
    .fill("1");
  await button(page, "Isolate and scan 1 device").click();

  await expect(timeline(page)).toContainText("Waiting for approval");
  await expect(row(page, "Sibling")).toContainText("Isolated");
  await expect(row(page, "On the server")).not.toContainText("Isolated");
  await expect(panel(page)).toContainText(/LAPTOP Laptop\s*Isolated/);
  await expect.poll(() => writes(parapet)).toHaveLength(2);
  await row(page, "Sibling").click();
  await expect(panel(page).getByRole("heading", { level: 2 })).toHaveText("Sibling");
  await expect(button(page, "Delete file…")).toBeVisible();
  await expect(button(page, "Isolate…")).toBeHidden();
});
