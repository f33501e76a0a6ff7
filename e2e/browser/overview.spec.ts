import type { Locator, Page } from "@playwright/test";
import { daysAgo } from "@/testing/times";
import { expectAccessible } from "./axe";
import { openWhenRead, section } from "./devices-screen";
import { expect, harbour, northmill, test } from "./fixtures";
import { link, ransomware, requestAs } from "./operations-screen";
import { button, choose, field } from "./screen";

const figure = (page: Page, name: string) => page.getByRole("group", { name, exact: true });

async function expectToOpen(page: Page, mark: Locator, total: string) {
  await mark.click();
  await expect(page.getByText(new RegExp(`^${total} · updated`))).toBeVisible();
  await page.goBack();
}

test("each figure opens a list with the same total", async ({ page, start }) => {
  const scripts: Promise<string>[] = [];
  page.on("response", (response) => {
    if (response.url().endsWith(".js")) scripts.push(response.text().catch(() => ""));
  });
  const hasCharts = async () =>
    (await Promise.all(scripts)).some((text) => text.includes("recharts-wrapper"));

  const parapet = await start({
    as: "admin",
    secondAccount: true,
    incidents: [
      { ...ransomware, threatScore: 10 },
      { threatScore: 10, account: harbour },
      { threatScore: 10, status: "closed" },
      { threatScore: 5, timestamp: daysAgo(12) },
    ],
    before: async (upstream) => {
      // Isolating a server waits for an admin.
      const server = await upstream.addDevice({
        device_id: "pc",
        host_name: "FIN-LT-014",
        type: 3,
      });
      await upstream.addEvent(server, 1, { was_run: true, accessed_data: true });
      await upstream.addEvent(server, 1, { was_run: true });
      await upstream.addEvent(server, 1);
      await upstream.addEvent(server, 1, { date: daysAgo(3) });
      await upstream.addDevice({}, { protection: { accumulated_protection_status: 2 } });
      await upstream.addUnmanagedDevice();
      await upstream.addUnmanagedDevice({ visible: false });
    },
  });
  await requestAs(parapet, "analyst", { command: "isolate", entityId: "pc" });
  await expect(page.getByRole("grid")).toBeVisible();
  expect(await hasCharts()).toBe(false);

  await openWhenRead(page, parapet, "/login");
  await expect(link(page, "Overview")).toHaveAttribute("aria-current", "page");
  await expect(section(page, "Needs you")).toContainText(/Approval.*Isolate.*Asked by analyst/);
  await expectToOpen(page, link(page, "Waiting for approval: 1"), "1 operation");
  const account = (name: RegExp) => section(page, "Accounts").getByRole("row", { name });
  for (const [name, total] of [
    ["Unprotected: 1", "1 device"],
    ["Unmanaged: 1", "1 visible"],
    ["Isolated: 0", "0 devices"],
  ] as const) {
    await expectToOpen(page, account(/Northmill/).getByLabel(name), total);
  }
  await expectToOpen(page, account(/Harbour/).getByLabel("Critical and high: 1"), "1 incident");
  await expect(account(/Harbour/)).toContainText("Not known");
  await expectToOpen(page, link(page, "New and still open 2"), "2 incidents");

  await button(page, "Write a shift note").click();
  await field(page, "Note").fill("<b>FIN-LT-014</b> waits for an admin");
  await button(page, "Save the note").click();
  await expect(section(page, "Shift note")).toContainText("<b>FIN-LT-014</b> waits for an admin");

  await expectToOpen(page, link(page, "Malware, detected: 4"), "4 events");
  await expectToOpen(page, link(page, "Malware, ran: 2"), "2 events");
  await expectToOpen(page, link(page, "Malware, reached data: 1"), "1 event");
  const server = section(page, "Most affected devices").getByRole("row", { name: /FIN-LT-014/ });
  await expectToOpen(page, server.getByLabel("Incidents: 1"), "1 incident");
  await expectToOpen(page, server.getByLabel("Events: 4"), "4 events");

  const chart = page.getByRole("region", { name: /^Since / });
  await expectToOpen(page, link(page, "Critical 3"), "3 incidents");
  await page.getByRole("button", { name: /^Since / }).click();
  await page.getByRole("menuitem", { name: "30 days ago" }).click();
  await expect(link(page, "Medium 1")).toBeVisible();
  const bar = chart.locator("svg a[href*=medium]");
  await bar.hover();
  await expect(chart.locator("[role=tooltip]")).toContainText(/Critical0Medium1/);
  expect(await hasCharts()).toBe(true);
  await expectAccessible(page);
  await expectToOpen(page, bar, "1 incident");

  await button(page, "24 hours").click();
  await choose(page, /^Account:/, "Northmill");
  await expect(page).toHaveURL(new RegExp(`\\?since=.+&days=1&account=${northmill}$`));
  await expectToOpen(page, link(page, "New incidents 3"), "3 incidents");
  await expectToOpen(page, link(page, "Malware, detected: 3"), "3 events");
});

test("a failing call or a missing licence marks only its own card, and is never 0", async ({
  page,
  start,
}) => {
  const { upstream } = await start({
    at: "/",
    secondAccount: true,
    before: async (upstream) => {
      await upstream.addIncident({ threatScore: 10 });
      await upstream.addDevice({}, { protection: { accumulated_protection_status: 2 } });
      await upstream.setQuirks({ unlicensed: ["events", "risk"] });
      await upstream.setFault("error", { path: "unmanageddevices", account: harbour, status: 400 });
    },
  });
  const accounts = section(page, "Accounts");
  const harbourRow = accounts.getByRole("row", { name: /Harbour/ });
  await expect(harbourRow.getByRole("img", { name: /^Harbour.*400/ })).toHaveText("—");
  await expect(accounts).toContainText(/Incomplete\. Harbour.*400/);
  await expect(link(page, "Critical: 1")).toBeVisible();
  await expect(link(page, "Unprotected: 1")).toBeVisible();
  const detections = section(page, "Detections by kind");
  await expect(detections).toContainText(/licen[cs]e.*Not known/);
  await expect(detections.getByRole("link")).toHaveCount(0);
  await expectAccessible(page);

  await upstream.clearFaults();
  await upstream.addUnmanagedDevice();
  await button(page, "Refresh").click();
  await expect(harbourRow.getByLabel("Unmanaged: 0")).toBeVisible();

  await page.route(/\/v1\/overview(\/needs)?(\?|$)/, (route) => route.fulfill({ status: 400 }));
  await page.reload();
  await expect(section(page, "Needs you")).toContainText("Could not load what needs you");
  await expect(link(page, "Unmanaged: 1")).toBeVisible();

  await link(page, "Risk").click();
  await expect(section(page, "Devices by risk level")).toContainText(/licen[cs]e/);
  await expect(figure(page, "Critical")).toHaveText("Critical—");
  await expect(figure(page, "No risk")).toHaveText("No risk—");
  await expect(section(page, "Risk factors")).toContainText("Not known");
});
