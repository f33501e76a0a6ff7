import type { Page } from "@playwright/test";
import { apiClient } from "@/testing/api-client";
import { expectAccessible } from "./axe";
import { choice, listed, named, openDevices } from "./device-dialogs";
import { expect, openAs, test } from "./fixtures";
import { field, link } from "./operations-screen";
import { button, dialog } from "./screen";

const card = (page: Page, name: string) => page.getByRole("region", { name, exact: true });

test("an admin schedules a search, runs, pauses and deletes it", async ({ page, start }) => {
  const parapet = await start({
    as: "admin",
    before: async (upstream) => {
      await upstream.addDevice(named("WS-1"));
      await upstream.addDevice(named("SRV-1", { type: 3 }));
    },
  });
  await openDevices(page, parapet, "/tasks/schedules");
  await button(page, "New schedule…").click();
  await field(page, "Name").fill("A false start");
  await page.keyboard.press("Escape");
  await expectAccessible(page);
  await button(page, "Discard").click();
  await expect(button(page, "New schedule…")).toBeFocused();
  await button(page, "New schedule…").click();
  await field(page, "Name").fill("Servers");
  await field(page, "Device search").fill("type:server");
  await expect(dialog(page)).toContainText("1 device matches now.");

  await test.step("every way out asks before it discards what was typed", async () => {
    const waysOut = [
      () => page.keyboard.press("Escape"),
      () => page.mouse.click(2, 2),
      () => button(page, "Dismiss").click(),
      () => button(page, "Cancel").click(),
    ];
    for (const leave of waysOut) {
      await leave();
      await expect(dialog(page)).toHaveAccessibleName("Discard what you typed?");
      await expect(button(page, "Keep editing")).toBeFocused();
      await page.keyboard.press("Enter");
      await expect(dialog(page)).toHaveAccessibleName("New schedule");
      await expect(field(page, "Name")).toHaveValue("Servers");
    }
  });

  await choice(page, "Repeat").selectOption("Once");
  await field(page, "Day").fill("2020-01-01");
  await button(page, "Save schedule").click();
  await expect(field(page, "Day")).toHaveAccessibleDescription("The day is in the past.");
  await choice(page, "Repeat").selectOption("Monthly");
  await choice(page, "Day of the month").selectOption("The last day");
  await choice(page, "Time zone").fill("Mars/Olympus");
  await expect(choice(page, "Time zone")).toHaveAccessibleDescription(
    /^The time zone "Mars\/Olympus" is not known/,
  );
  await choice(page, "Time zone").fill("Asia/Tokyo");
  await expect(listed(page, "Next runs")).toHaveText(
    Array(5).fill(/ (28|29|30|31) .*22:00 GMT\+9$/),
  );
  await expectAccessible(page);
  await button(page, "Save schedule").click();
  const servers = card(page, "Servers");
  await expect(servers).toContainText("Every month on the last day at 22:00, Asia/Tokyo");

  await button(page, "Run now…").click();
  await expectAccessible(page);
  await button(page, "Run now").click();
  await expect(servers.getByRole("listitem")).toHaveText([/Started.*Receipt.*Task/]);
  expect(await parapet.upstream.scans()).toMatchObject([
    { body: { device_ids: ["SRV-1"], task_name: "Servers" } },
  ]);
  await button(page, "Pause").click();
  await expect(servers).toContainText("None while it is paused");
  await button(page, "Delete…").click();
  await expectAccessible(page);
  await button(page, "Delete schedule").click();
  await expect(page.getByRole("heading", { name: "No schedules yet" })).toBeVisible();
});

test("a run that matched nothing is told of, and an edit keeps a cron from the API", async ({
  page,
  start,
}) => {
  const parapet = await start({
    before: async (upstream) => void (await upstream.addDevice(named("WS-1"))),
  });
  await openDevices(page, parapet);
  const api = apiClient(parapet, parapet.tokens.admin);
  const body = { name: "Kiosks", q: "host:KIOSK", cron: "0 3 1 1,7 *", timeZone: "UTC" };
  const { id } = (await api("/schedules", { body })).json;
  await api(`/schedules/${id}/run`, { body: {} });

  await page.goto(`${parapet.url}/tasks`);
  await expect(page.getByRole("main")).toContainText("the schedule Kiosks matched nothing");
  await link(page, "Kiosks").click();
  await expect(card(page, "Kiosks")).toContainText("No device matched its search.");
  await expect(page.getByRole("main")).toContainText("The Analyst role cannot manage schedules.");
  await expect(button(page, "Edit…")).toBeDisabled();

  await openAs(page, "admin", page.url());
  await expect(button(page, "Edit…")).toBeEnabled();
  await expectAccessible(page);
  await button(page, "Edit…").click();
  await choice(page, "Targets").selectOption("Fixed devices");
  await button(page, "Save schedule").click();
  await expect(dialog(page).getByRole("alert")).toHaveText("The list of devices is empty.");
  await button(page, "Paste a list…").click();
  await field(page, "Hosts").fill("WS-1");
  await button(page, "Find devices").click();
  await button(page, "Select 1 device").click();
  await expect(listed(page, "Fixed devices")).toHaveText([/WS-1/]);
  await button(page, "Save schedule").click();
  await expect(card(page, "Kiosks")).toContainText(/Cron 0 3 1 1,7 \*, UTC.*1 fixed device/);
});
