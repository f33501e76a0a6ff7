import { writes } from "@/testing/operations";
import { expectAccessible } from "./axe";
import {
  actOnAll,
  choice,
  isolatedHosts,
  listed,
  named,
  openDevices,
  tickBox,
} from "./device-dialogs";
import { expect, harbour, northmill, ref, openAs, test } from "./fixtures";
import { field, link, targets } from "./operations-screen";
import { button, dialog, followToNewTab, toasts } from "./screen";

const server = { type: 3 };

test("an isolation shows its impact, acts once, and is followed device by device", async ({
  page,
  start,
}) => {
  const parapet = await start({
    as: "admin",
    before: async (upstream) => {
      await upstream.addDevice(named("WS-1", { logged_on_users_list: ["CORP\\kim"] }));
      await upstream.addDevice(named("WS-AWAY"), { offline: true });
      await upstream.addDevice(named("WS-MINE", { ip_address: "127.0.0.1" }));
      await upstream.addDevice(named("WS-SPARED"));
      await upstream.addDevice(named("SRV-1", server));
      await upstream.setQuirks({ holdDevices: true, unprocessedDevices: ["SRV-1"] });
    },
  });
  const { upstream } = parapet;
  await openDevices(page, parapet);
  await actOnAll(page, "Isolate…");

  await expect(listed(page)).toHaveText([
    /WS-MINE.*Your address/,
    /SRV-1.*Server/,
    /WS-AWAY.*Offline/,
    /WS-1.*CORP\\kim/,
    /WS-SPARED/,
  ]);
  await expect(tickBox(page, "WS-MINE")).not.toBeChecked();
  await expect(dialog(page)).toContainText("1 is offline and will be isolated when it next");
  await tickBox(page, "WS-SPARED").click();
  await expect(dialog(page)).toHaveAccessibleName("Isolate 3 devices?");

  await field(page, "Type 3 to confirm").fill("3");
  await expect(button(page, "Isolate 3 devices")).toBeDisabled();
  await field(page, "Type 3 to confirm").fill("5");
  await field(page, "Reason").fill("Same file as the ransomware");
  await expect(button(page, "Isolate 3 devices")).toBeDisabled();
  await field(page, "Type 3 to confirm").fill("3");
  await dialog(page).getByText("Message on the device, allowed programs").click();
  await field(page, "Message on the device").fill("Call the helpdesk");
  await field(page, "Programs that keep network access, one a line").fill("backup.exe\nssh.exe");
  await tickBox(page, /^Hide the alert/).check();
  await expectAccessible(page);
  await button(page, "Isolate 3 devices").dblclick();

  await expect(toasts(page)).toContainText("Partly failed 1 failed, 2 sent");
  await link(page, "Receipt").click();
  const target = (name: string) => targets(page).filter({ hasText: name });
  await expect(target("SRV-1")).toContainText(/Failed.*left this device out/);
  await expect(target("WS-1")).toContainText("Sent");
  await upstream.setQuirks({ holdDevices: false });
  await expect(target("WS-1")).toContainText("Confirmed");
  await expect(target("WS-AWAY")).toContainText(/Sent.*offline/);
  await upstream.setOnline(ref("WS-AWAY"), true);
  await expect(target("WS-AWAY")).toContainText("Confirmed");
  await target("WS-AWAY").getByLabel("Find host name everywhere").click();
  await expect(dialog(page).getByLabel("Search everywhere")).toHaveValue("WS-AWAY");
  await page.keyboard.press("Escape");

  expect((await writes(parapet)).map(({ body }) => body)).toEqual([
    {
      device_ids: ["SRV-1", "WS-AWAY", "WS-1"],
      customized_message: "Call the helpdesk",
      exclusion_programs: ["backup.exe", "ssh.exe"],
      hide_customized_alert: true,
    },
  ]);
});

test("an analyst isolates workstations now and requests the server, though a request fails", async ({
  page,
  start,
}) => {
  const parapet = await start({
    before: async (upstream) => {
      for (const name of ["WS-1", "WS-2"]) await upstream.addDevice(named(name));
      await upstream.addDevice(named("SRV-1", server));
    },
  });
  await openDevices(page, parapet);
  await page.route("**/devices/impact", (route) => route.abort());
  await actOnAll(page, "Isolate…");
  await expect(dialog(page).getByRole("alert")).toContainText("nothing can be sent");
  await expect(button(page, /^Isolate \d/)).toBeHidden();
  await page.unroute("**/devices/impact");
  await button(page, "Try again").click();

  await expect(dialog(page)).toContainText("This will wait for an admin. It isolates a server.");
  await tickBox(page, /^Isolate now the 2 devices that need no approval/).check();
  await field(page, "Reason").fill("Lateral movement");
  await field(page, "Type 3 to confirm").fill("3");
  await page.route("**/api/v1/operations", (route) =>
    route.request().postData()?.includes("SRV-1") ? route.abort() : route.continue(),
  );
  await button(page, "Isolate 2 now, request 1").click();

  await expect(dialog(page).getByRole("alert")).toContainText(
    "The isolation of 2 devices has started. The request for the rest, listed above, failed.",
  );
  await expect(listed(page)).toHaveText([/SRV-1/]);
  await expect(field(page, "Reason")).toHaveValue("Lateral movement");
  await page.unroute("**/api/v1/operations");
  await field(page, "Type 1 to confirm").fill("1");
  await button(page, "Isolate 1 device").click();

  await expect(toasts(page)).toContainText("Waiting for approval");
  await expect.poll(() => isolatedHosts(parapet)).toEqual(["WS-1", "WS-2"]);
});

test("an isolation gets an end, is extended, and is released in view of its incidents", async ({
  page,
  start,
}) => {
  const entities = { "WS-1": { type: "endpoint", name: "WS-1" } };
  const parapet = await start({
    as: "responder",
    incidents: [
      { summary: "Ransomware", entities },
      { summary: "Old adware", status: "closed", entities },
    ],
    before: (upstream) =>
      upstream.addDevice(named("WS-1"), { protection: { protection_engine_update_status: 1 } }),
  });
  await openDevices(page, parapet, `/devices/${northmill}/WS-1`);
  await button(page, "Isolate…").click();
  await field(page, "Reason").fill("Ransomware");
  await choice(page, "Until").selectOption("A time that I choose");
  await expect(choice(page, "Then")).toHaveValue("remind");
  await choice(page, "Then").selectOption("Release");
  const time = dialog(page).getByLabel("Date and time");
  await time.fill("2020-01-01T09:00");
  await expect(time).toHaveAccessibleDescription("The end is in the past.");
  await time.fill("2099-01-01T09:00");
  await button(page, "Isolate 1 device").click();

  const isolation = page.getByRole("region", { name: "Isolation" });
  await expect(isolation).toContainText("1 Jan 2099, 09:00");
  await button(page, "Extend…").click();
  await expect(dialog(page)).toContainText("At the end Parapet requests the release.");
  await expectAccessible(page);
  await button(page, "Set the end").click();
  await expect(isolation).toContainText("1 Jan 2099, 13:00");

  await button(page, "Release…").click();
  await expect(listed(page)).toHaveText([/1 open incident · Engine: Out of date/]);
  await expect(listed(page, "Open incidents")).toHaveText([/Ransomware/]);
  await expectAccessible(page);
  const queue = await followToNewTab(link(page, "1 open incident"));
  await expect(queue.getByRole("grid")).toContainText("Ransomware");
  await expect(queue.getByRole("grid")).not.toContainText("Old adware");
  await queue.close();
  await field(page, "Reason").fill("Reimaged");
  await button(page, "Release 1 device").click();
  await expect.poll(() => isolatedHosts(parapet)).toEqual([]);
});

test("a configuration goes to one account, a reboot has its delay, and a viewer does neither", async ({
  page,
  start,
}) => {
  const parapet = await start({
    as: "admin",
    secondAccount: true,
    before: async (upstream) => {
      await upstream.addDevice(named("WS-1"));
      await upstream.addDevice(named("WS-2", { account: harbour }));
    },
  });
  const { upstream } = parapet;
  await openDevices(page, parapet);
  await actOnAll(page, "Assign configuration…");
  await expect(dialog(page)).toContainText("Assign one account at a time.");
  await button(page, /^Keep the 1 in Harbour/).click();
  await expect(choice(page, "Configuration")).not.toContainText("Android");
  await choice(page, "Configuration").selectOption("Servers");
  await field(page, "Reason").fill("It runs the tills");
  await expectAccessible(page);
  await button(page, "Assign Servers to 1 device").click();
  await expect(toasts(page)).toContainText("Done");
  const servers = (await upstream.configurations(harbour)).find(({ name }) => name === "Servers");
  expect(await upstream.devices(harbour)).toMatchObject([{ configurationId: servers!.id }]);

  await openDevices(page, parapet, `/devices/${northmill}/WS-1`);
  await button(page, "Reboot…").click();
  await expect(dialog(page)).toContainText("This cannot be undone.");
  await expect(choice(page, "Restart").getByRole("option")).toHaveCount(7);
  await choice(page, "Restart").selectOption("In 8 hours");
  await field(page, "Reason").fill("Engine update");
  await expectAccessible(page);
  await button(page, "Reboot 1 device in 8 hours").click();
  await expect
    .poll(async () => (await writes(parapet)).at(-1)?.body)
    .toEqual({ device_ids: ["WS-1"], action_type: 1, count_down_type: 7 });

  await openAs(page, "viewer", page.url());
  await button(page, "Reboot…").hover();
  await expect(page.getByRole("tooltip")).toHaveText("The Viewer role cannot request actions.");
});

test("among many devices the server comes first, and any can be found and unticked", async ({
  page,
  start,
}) => {
  const parapet = await start({
    before: async (upstream) => {
      await upstream.addDevices(299);
      await upstream.addDevice(named("ZZ-SRV", server));
    },
  });
  await openDevices(page, parapet);
  await page.getByRole("checkbox", { name: "Select the loaded rows" }).click();
  await button(page, "Select all 300 matching").click();
  await expect(page.getByText("300 selected")).toBeVisible();
  await button(page, "Isolate…").click();

  await expect(listed(page).first()).toContainText("ZZ-SRV");
  expect(await listed(page).count()).toBeLessThan(30);
  await button(page, "Untick 1 server").click();
  await tickBox(page, "ZZ-SRV").press("End");
  await expect(tickBox(page, "BULK-299")).toBeInViewport();
  await page.keyboard.press("Space");
  await dialog(page).getByRole("searchbox").fill("bulk-150");
  await tickBox(page, "BULK-150").click();

  await expect(field(page, "Type 297 to confirm")).toBeVisible();
  await expect(dialog(page)).toContainText("It isolates more than 25 devices.");
});
