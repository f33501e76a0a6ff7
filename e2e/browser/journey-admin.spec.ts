import { workbook } from "@/testing/workbook";
import { expectAccessible } from "./axe";
import { changeRole, enterAs, goTo, untilAllIsRead, upstreamOf } from "./demo-screen";
import { choice, listed } from "./device-dialogs";
import { section } from "./devices-screen";
import { expect, harbour, northmill, test } from "./fixtures";
import { details, field, link, targets } from "./operations-screen";
import {
  button,
  chooseFile,
  dialog,
  exported,
  row,
  rows,
  searchFor,
  tabOf,
  tick,
  toasts,
} from "./screen";

test.use({ timezoneId: "Europe/London", actionTimeout: 20_000 });

test("an admin's day in the demo", async ({ page, ownDemo }) => {
  test.setTimeout(300_000);
  await page.goto(ownDemo);
  await enterAs(page, "Admin");
  await untilAllIsRead(page);
  const upstream = await upstreamOf(page);
  const fleet = async () =>
    (await Promise.all([northmill, harbour].map((account) => upstream.devices(account)))).flat();
  const isolated = async () =>
    (await fleet())
      .filter(({ isolationState }) => isolationState !== 0)
      .map(({ hostName }) => hostName)
      .sort();

  await test.step("isolate 40 hosts from a spreadsheet", async () => {
    const before = await isolated();
    const names = (await fleet()).map(({ hostName }) => hostName);
    const hosts = names
      .filter((name) => name.includes("-WS-") && !before.includes(name))
      .filter((name) => names.indexOf(name) === names.lastIndexOf(name))
      .slice(0, 40);
    const sheet = [["Ticket", "Computer"], ...hosts.map((host) => ["SEC-77", host.toLowerCase()])];

    await goTo(page, "Devices");
    await button(page, "Paste a list…").click();
    await chooseFile(page, "hosts.xlsx", workbook({ Hosts: sheet }));
    await expect(dialog(page)).toContainText("40 matched, 0 ambiguous, 0 not found");
    await button(page, "Select 40 devices").click();
    await button(page, "Isolate…").click();
    await field(page, "Reason").fill("SEC-77");
    await expect(button(page, "Isolate 40 devices")).toBeDisabled();
    await field(page, "Type 40 to confirm").fill("40");
    await button(page, "Isolate 40 devices").click();

    await toasts(page).getByRole("link", { name: "Receipt" }).click();
    await expect(targets(page)).toHaveCount(40);
    await expect(button(page, /^Confirmed \d+/)).toBeVisible();
    await expect.poll(isolated).toEqual([...before, ...hosts].sort());
  });

  await test.step("approve a request", async () => {
    await changeRole(page, "Analyst");
    await goTo(page, "Devices");
    await searchFor(page, "devices", "SRV-FILE-02");
    await expect(rows(page)).toHaveText([/^SRV-FILE-02/, /^SRV-FILE-02/]);
    await tick(page, "Northmill").click();
    await button(page, "Isolate…").click();
    await field(page, "Reason").fill("The ransomware reached the share");
    await field(page, "Type 1 to confirm").fill("1");
    await expect(dialog(page)).toContainText("This will wait for an admin. It isolates a server.");
    await button(page, "Isolate 1 device").click();
    await expect(toasts(page)).toContainText("Waiting for approval");

    await changeRole(page, "Admin");
    await link(page, "Waiting for approval: 2").click();
    await expect(rows(page)).toHaveText([/Isolate 1 device/, /198\.51\.100\.23/]);
    await row(page, "Isolate 1 device").click();
    await expect(details(page)).toContainText(/The ransomware reached the share.*SRV-FILE-02/);
    expect(await isolated()).not.toContain("SRV-FILE-02");
    await button(page, "Approve…").click();
    await expect(dialog(page)).toContainText("SRV-FILE-02: This is a server.");
    await button(page, "Approve and send").click();
    await expect(targets(page)).toHaveText([/SRV-FILE-02.*Confirmed/]);
    expect(await isolated()).toContain("SRV-FILE-02");
  });

  await test.step("schedule a weekly scan", async () => {
    await goTo(page, "Tasks");
    await tabOf(page, "Tasks", "Schedules").click();
    await button(page, "New schedule…").click();
    await field(page, "Name").fill("Servers at the weekend");
    await field(page, "Device search").fill("type:server");
    await expect(choice(page, "Repeat").getByRole("option", { selected: true })).toHaveText(
      "Weekly",
    );
    await button(page, "Sat").click();
    await button(page, "Mon").click();
    await field(page, "Time").fill("03:30");
    await expect(listed(page, "Next runs")).toHaveText(Array(5).fill(/^Sat .* 03:30/));
    await button(page, "Save schedule").click();
    await expect(section(page, "Servers at the weekend")).toContainText(
      /Every week on Saturday at 03:30, Europe\/London.*type:server/,
    );
  });

  await test.step("find why a job failed", async () => {
    await goTo(page, "Tasks");
    await row(page, "Monthly Windows patches").first().click();
    const latest = page.getByRole("group", { name: "Latest job" });
    await latest.getByRole("link", { name: /^Failed/ }).click();
    const devices = page.getByRole("table", { name: "Devices" }).getByRole("link");
    await expect(button(page, /^Failed \d+/)).toHaveAttribute("aria-pressed", "true");
    await expect(devices.first()).toBeVisible();
    const failedOn = await devices.allInnerTexts();

    await link(page, "See which patches failed, and how").click();
    await expect(page.getByText(/^\d+ results$/)).toBeVisible();
    await expect(page.getByRole("table", { name: "Results" })).toContainText("Download failed");
    await expectAccessible(page);
    const failures = await exported(page);
    expect(new Set(failures.map(({ hostName }) => hostName))).toEqual(new Set(failedOn));
    expect(failures.filter(({ result }) => !result?.endsWith("Error"))).toEqual([]);

    await tabOf(page, "Job", "Devices").click();
    await button(page, /^Expired \d+/).click();
    await expect(page.getByText("These devices did not begin in the time allowed")).toBeVisible();
  });

  await test.step("find who lacks a patch", async () => {
    await goTo(page, "Patches");
    await searchFor(page, "patches", "chrome 133.0.25");
    await expect(rows(page)).toHaveText([/Google Chrome 133\.0\.25/, /Google Chrome 133\.0\.25/]);
    const count = rows(page).first().getByRole("link");
    const lacking = Number(await count.innerText());
    await count.click();
    await tabOf(page, "Patches", `By device ${lacking}`).click();
    await expect(page.getByRole("heading", { name: "Unpatched devices" })).toBeVisible();
    await expect(rows(page).first()).toBeVisible();
    const devices = await exported(page);
    expect(devices).toHaveLength(lacking);

    await rows(page).first().getByRole("link").last().click();
    await expect(row(page, "Google Chrome 133.0.25")).toContainText(devices[0]?.hostName ?? "none");
  });
});
