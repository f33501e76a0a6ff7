import { apiClient } from "@/testing/api-client";
import { expectAccessible } from "./axe";
import { openWhenRead, searchDevices, section, tab } from "./devices-screen";
import { expect, ref, test } from "./fixtures";
import { details, link } from "./operations-screen";
import { button, choose, dialog, facet, row, rows, selectionBar, tick } from "./screen";

test("a device is found by address, MAC, user, description or facet, and selected", async ({
  page,
  start,
}) => {
  const parapet = await start({
    before: async (upstream) => {
      await upstream.addDevice({ host_name: "SRV-01", type: 3 });
      await upstream.addDevice({
        host_name: "WS-07",
        description: "Front desk",
        ip_address: "192.0.2.77",
        mac_addresses: ["AA:BB:CC:00:11:22"],
        logged_on_users_list: ["CORP\\mirela"],
      });
    },
  });
  await openWhenRead(page, parapet, "/devices");
  for (const q of ["192.0.2.77", "aa-bb-cc-00-11-22", "mirela", "front desk"]) {
    await searchDevices(page, "");
    await expect(rows(page)).toHaveCount(2);
    await searchDevices(page, q);
    await expect(rows(page)).toHaveText([/WS-07/]);
  }
  await searchDevices(page, "");
  await facet(page, "Type").click();
  await page.getByRole("menuitemcheckbox", { name: /^Server/ }).click();
  await page.keyboard.press("Escape");
  await expect(rows(page)).toHaveText([/SRV-01/]);

  await tick(page, "SRV-01").click();
  await expectAccessible(page);
  await selectionBar(page).getByRole("button", { name: "Reboot…" }).click();
  await expect(dialog(page)).toContainText("SRV-01");
});

test("an unknown protection code is not shown as healthy", async ({ page, start }) => {
  const parapet = await start({
    before: async (upstream) => {
      await upstream.addDevice({ host_name: "FINE" });
      await upstream.addDevice(
        { host_name: "ODD" },
        { protection: { accumulated_protection_status: 12 } },
      );
      await upstream.addDevice(
        { host_name: "AWAY", last_connection: "2020-01-01T00:00:00Z" },
        { offline: true },
      );
      await upstream.addDevice({ host_name: "WAITING", reboot_requested: true });
    },
  });
  await openWhenRead(page, parapet, "/devices/protection");
  await expect(row(page, "FINE")).toContainText("Enabled");
  await expect(
    row(page, "ODD").getByRole("gridcell", { name: "Unknown (12)", exact: true }),
  ).toBeVisible();
  await expectAccessible(page);

  await choose(page, /^View:/, "Needs attention");
  await expect(rows(page)).toHaveText([/ODD/]);
  await choose(page, /^View:/, "Offline 7 days");
  await expect(rows(page)).toHaveText([/AWAY.*Offline/]);
  await choose(page, /^View:/, "Restart pending");
  await expect(rows(page)).toHaveText([/WAITING/]);
});

test("devices that the vendor suddenly drops stay, until an admin accepts the change", async ({
  page,
  start,
}) => {
  const parapet = await start({
    as: "admin",
    before: async (upstream) => void (await upstream.addDevice({ device_id: "last" })),
  });
  await openWhenRead(page, parapet, "/devices");
  await parapet.upstream.removeDevice(ref("last"));
  await apiClient(parapet, parapet.tokens.admin)("/sync?list=devices", { method: "POST" });

  await expect(page.getByText("The vendor suddenly lists no devices.")).toBeVisible();
  await expect(rows(page)).toHaveCount(1);
  await button(page, "Accept the change…").click();
  await expectAccessible(page);
  await button(page, "Remove the rows").click();

  await expect(page.getByText("The vendor suddenly lists no devices.")).toHaveCount(0);
  await page.reload();
  await expect(page.getByText("No devices yet")).toBeVisible();
});

test("an isolation past its end stands out until it is extended", async ({ page, start }) => {
  await page.setViewportSize({ width: 1440, height: 900 });
  const parapet = await start({
    before: async (upstream) => {
      await upstream.addDevice({ device_id: "ours", host_name: "OURS" });
      await upstream.addDevice({ host_name: "THEIRS", isolation_state: 1 });
      await upstream.addDevice({ host_name: "FREE" });
    },
  });
  await openWhenRead(page, parapet, "/devices");
  const api = apiClient(parapet, parapet.tokens.responder);
  const until = new Date(Date.now() + 1_000).toISOString();
  await api("/operations", {
    body: { kind: "isolate", targets: [ref("ours")], reason: "Ticket 4821", until },
  });
  await expect(tab(page, "Isolated")).toContainText("1 overdue", { timeout: 20_000 });
  await expect(link(page, "Devices 1 overdue for release")).toBeVisible();

  await tab(page, "Isolated").click();
  await expect(rows(page)).toHaveText(
    [
      /OURS.*responder@corp.example.*Ticket 4821.*Overdue by.*The isolation has reached its end/,
      /THEIRS.*Outside Parapet/,
    ],
    { timeout: 15_000 },
  );
  await searchDevices(page, "-host:OURS");
  await expect(rows(page)).toHaveText([/THEIRS/]);
  await searchDevices(page, "");
  await row(page, "OURS").click();
  await expect(section(page, "Timeline")).toContainText(/Isolation.*Ticket 4821/);
  await expect(section(page, "Isolation")).toContainText("This isolation was to end");
  await expectAccessible(page);

  await button(page, "Extend…").click();
  await button(page, "Set the end").click();
  await expect(section(page, "Isolation")).toContainText("Stays isolated, with a reminder");
  await expect(tab(page, "Isolated")).toHaveText("Isolated");
});

test("unmanaged devices say who found them and what failed; hidden ones wait", async ({
  page,
  start,
}) => {
  const parapet = await start({
    before: async (upstream) => {
      await upstream.addUnmanagedDevice({
        host_name: "KIOSK",
        probe_name: "SRV-PROBE",
        status: 3,
        installation_error: 201312,
        visible: true,
      });
      await upstream.addUnmanagedDevice({ host_name: "PRINTER", visible: false });
    },
  });
  await openWhenRead(page, parapet, "/devices/unmanaged");
  await expect(rows(page)).toHaveText([/KIOSK.*The credentials were wrong.*SRV-PROBE/]);
  await facet(page, "Visible").click();
  await page.getByRole("menuitemcheckbox", { name: /^No/ }).click();
  await page.keyboard.press("Escape");
  await row(page, "PRINTER").click();
  await expect(details(page)).toContainText("Hidden in the vendor’s console");
});

test("deployment goes on while the licences cannot be read", async ({ page, start }) => {
  const parapet = await start({ as: "admin", before: (upstream) => upstream.addDevices(3) });
  await parapet.upstream.setFault("error", { path: "/licenses", status: 400 });
  await openWhenRead(page, parapet, "/devices/deploy");
  await expect(section(page, "Licences")).toContainText("Could not load the licences");

  await page.getByRole("combobox", { name: "Platform" }).selectOption("Linux");
  await page.getByRole("checkbox", { name: "Active Directory" }).check();
  await button(page, "Get the link").click();
  await expect(section(page, "Installer")).toContainText("?platform=2&directory=true");
  await page.getByRole("combobox", { name: "Platform" }).selectOption("macOS");
  await expect(button(page, "Copy installer link")).toBeHidden();

  await parapet.upstream.clearFaults();
  await button(page, "Try again").click();
  await expect(section(page, "Licences")).toContainText("3 assigned · 247 free");
  await link(page, "3 devices").click();
  await expect(rows(page)).toHaveCount(3);
});

test("an empty list says whether there are none or none match", async ({ page, start }) => {
  await openWhenRead(page, await start(), "/devices");
  await expect(page.getByRole("heading", { name: "No devices yet" })).toBeVisible();
  await searchDevices(page, "nobody");
  await expect(page.getByRole("heading", { name: "No devices match" })).toBeVisible();
  await page.goto(page.url().replace("q=nobody", "sort=nonsense"));
  await expect(page.getByRole("heading", { name: "Could not load devices" })).toBeVisible();
});

test("an account with no endpoint licence is told so", async ({ page, start }) => {
  await start({
    at: "/devices",
    before: (upstream) => upstream.setQuirks({ noEndpointLicence: true }),
  });
  await expect(page.getByRole("heading", { name: "No access to devices" })).toBeVisible();
  await expect(page.getByRole("main")).toContainText("may have no licence for this service");
});
