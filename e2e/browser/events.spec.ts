import { daysAgo } from "@/testing/times";
import { expectAccessible } from "./axe";
import { openWhenRead, section } from "./devices-screen";
import { expect, northmill, test } from "./fixtures";
import { details, link, md5 } from "./operations-screen";
import { button, dialog, exported, row, rows, searchFor, tabOf, title } from "./screen";

test("an event leads to its like and to its device, and hostile text stays text", async ({
  page,
  start,
}) => {
  const parapet = await start({
    before: async (upstream) => {
      const laptop = await upstream.addDevice({ device_id: "pc", host_name: "FIN-LT-014" });
      const server = await upstream.addDevice({ host_name: "SRV-01" });
      const trojan = { item_name: "Trj/Loader", hash: md5 };
      await upstream.addEvent(laptop, 1, {
        ...trojan,
        action: 0,
        was_run: true,
        path: "C:\\in\u202Efdp.exe",
      });
      await upstream.addEvent(server, 1, trojan);
      await upstream.addEvent(laptop, 13, { path: "https://bad.example/login" });
      for (const type of [4, 15, 16, 17, 18, 19]) await upstream.addEvent(server, type);
    },
  });
  await openWhenRead(page, parapet, "/events");
  await expect(rows(page)).toHaveCount(9);

  for (const [type, heading] of [
    ["Exploit", "Exploit"],
    ["Intrusion attempt", "Intrusion attempt"],
    ["Blocked connection", "Remote end"],
    ["Blocked peripheral", "Peripheral"],
    ["Indicator of attack", "MITRE ATT&CK"],
    ["Network attack", "Network attack"],
    ["Malware URL", "Antivirus detection"],
  ] as const) {
    await row(page, type).click();
    await expect(section(page, heading)).toBeVisible();
    await expect(details(page)).not.toContainText("Unknown");
  }
  await expect(section(page, "Web address")).toContainText("https://bad.example/login");
  await expect(page.locator("a[href*='bad.example']")).toHaveCount(0);
  await row(page, "Intrusion attempt").click();
  await expect(section(page, "Intrusion attempt")).toContainText("does not give the address");
  await expect(section(page, "Where and when")).toContainText("Device IP");
  await row(page, "Blocked connection").click();
  await expect(section(page, "Rule definition")).toContainText(/Ports.*445/);
  await page.keyboard.press("Escape");

  await button(page, "Not stopped").click();
  await expect(button(page, "Not stopped")).toHaveAttribute("aria-pressed", "true");
  await button(page, "It ran").click();
  await expect(rows(page)).toHaveText([/Trj\/Loader.*FIN-LT-014.*It ran.*Allowed/]);
  await rows(page).click();
  await expect(section(page, "File")).toContainText(/C:\\in.*202E.*fdp\.exe/);
  await expectAccessible(page);

  await link(page, "Full page").click();
  // The panel has the same button, and stays until the page has replaced it.
  await expect(link(page, "Full page")).toBeHidden();
  await button(page, "Raw record").click();
  await expect(dialog(page)).toContainText('"was_run": true');
  await expectAccessible(page);
  await page.keyboard.press("Escape");
  await expectAccessible(page);
  await link(page, "Same hash").click();
  await expect(rows(page)).toHaveCount(2);

  await row(page, "FIN-LT-014").click();
  await link(page, "FIN-LT-014").click();
  await tabOf(page, "Device", "Events 2").click();
  await expect(page).toHaveURL(`${parapet.url}/devices/${northmill}/pc/events`);
  await expect(rows(page)).toHaveCount(2);
  await searchFor(page, "events", "loader OR type:exploit");
  await expect(rows(page)).toHaveText([/Trj\/Loader/]);
  expect(await exported(page)).toMatchObject([{ hostName: "FIN-LT-014", name: "Trj/Loader" }]);

  await page.goto(`${parapet.url}/devices/${northmill}/nobody/events`);
  await expect(title(page)).toHaveText("There is no such device");
});

test("events that were cut off are flagged, and a device's own are still whole", async ({
  page,
  start,
}) => {
  const parapet = await start({
    before: async (upstream) => {
      await upstream.setQuirks({ skipStopsAt3000: true });
      const quiet = await upstream.addDevice({ host_name: "QUIET-1" });
      await upstream.addEvent(quiet, 12, { security_event_date: daysAgo(0.5) });
      await upstream.addEvents(await upstream.addDevice(), 12, 3_001);
    },
  });
  await openWhenRead(page, parapet, "/events");
  await expect(page.getByRole("main")).toContainText(
    "at most 3,000 events of a type, and had more of: Tracking cookie",
  );

  await searchFor(page, "events", "host:quiet-1");
  await expect(rows(page)).toHaveText([/QUIET-1/]);
  await expect(page.getByRole("main")).not.toContainText("may be incomplete");
});
