import type { Page } from "@playwright/test";
import type { DeviceRef } from "@/simulator/control/device-client";
import { expectAccessible } from "./axe";
import { expect, northmill, test } from "./fixtures";
import { details, link } from "./operations-screen";
import { button, dialog, exported, row, toasts } from "./screen";

const table = (page: Page, name: string) => page.getByRole("table", { name });
const tableRows = (page: Page, name: string) =>
  table(page, name)
    .getByRole("row")
    .filter({ has: page.getByRole("cell") });
const progress = (page: Page) => page.getByRole("progressbar");

async function csvLines(page: Page) {
  return (await exported(page)).map((record) => Object.values(record).join());
}

const malware = (path: string) => ({
  malware_info: { malware_category: 1, path, number_of_occurrences: 1 },
});

test("a task is followed down to the device that failed and the file that was found", async ({
  page,
  start,
}) => {
  const { upstream } = await start({
    at: "/tasks",
    before: async (upstream) => {
      const { id } = await upstream.addDevice({ host_name: "FIN-LT-014" });
      const statuses = [
        { device_id: id, affected_items: 601 },
        { host_name: "BROKEN", status: 3 },
        { host_name: "ODD", status: 12 },
      ];
      const results = [
        malware("C:\\<b>invoice\u202Efdp.exe"),
        ...Array.from({ length: 600 }, (_, index) => malware(`C:\\copy-${index + 1}.exe`)),
      ];
      const jobs = [
        { date: "2026-03-01T10:00:00Z" },
        { date: "2026-03-02T10:00:00Z", statuses, results },
      ];
      await upstream.addTask({ name: "Sweep" }, { jobs });
      await upstream.addTask({ name: "Novelty", type: 12 });
    },
  });
  await expect(row(page, "Novelty")).toContainText("Unknown (12)");
  await row(page, "Novelty").click();
  await expect(details(page)).toContainText("Parapet does not know this type of task");

  await row(page, "Sweep").click();
  const jobs = page.getByRole("list", { name: "Jobs" }).getByRole("link");
  await expect(jobs).toHaveText([/^2 Mar 2026/, /^1 Mar 2026/]);
  await expect(link(page, "FIN-LT-014")).toHaveAttribute("href", /^\/devices\/ACC-1048213\//);
  await expect(page.getByRole("region", { name: "Settings" })).toContainText("Compressed files");
  await expectAccessible(page);
  await link(page, "Full page").click();
  await expect(page.getByRole("navigation", { name: "Breadcrumbs" })).toHaveText("TasksSweep");

  await jobs.first().click();
  await expect(progress(page)).toHaveAttribute(
    "aria-valuetext",
    "Succeeded: 1, Failed: 1, Unknown (12): 1",
  );
  await expectAccessible(page);
  await button(page, "Failed 1").click();
  await expect(page).toHaveURL(/status=failed/);
  await page.reload();
  await expect(tableRows(page, "Devices")).toHaveText([/^BROKENFailed/]);
  expect(await csvLines(page)).toEqual([expect.stringContaining("BROKEN")]);
  await button(page, "All 3").click();
  await button(page, "With detections 1").click();
  await expect(tableRows(page, "Devices")).toHaveText([/^FIN-LT-014Succeeded601/]);

  await upstream.setFault("error", { path: "results", status: 403 });
  await link(page, "Results").click();
  await expect(page.getByRole("heading", { name: "Could not load the results" })).toBeVisible();
  await upstream.clearFaults();
  await button(page, "Try again").click();
  const first = tableRows(page, "Results").first();
  await expect(first).toContainText(/C:\\<b>invoice.*202E.*fdp\.exeVirus/);
  await expect(first.getByRole("link")).toHaveText(["FIN-LT-014"]);
  await expect(page.getByText("500 results so far")).toBeVisible();
  await table(page, "Results").press("End");
  await expect(page.getByText("601 results", { exact: true })).toBeVisible();
  expect(await csvLines(page)).toHaveLength(601);

  await upstream.setFault("error", { path: "results", status: 403 });
  await link(page, "CSV").click();
  await expect(toasts(page)).toContainText(/The CSV could not be downloaded.*403/);
});

test("a running scan is followed to its end, and repeated where it failed or expired", async ({
  page,
  start,
}) => {
  const devices: DeviceRef[] = [];
  const parapet = await start({
    as: "admin",
    at: "/devices",
    before: async (upstream) => {
      await upstream.setQuirks({ holdScans: true });
      for (const outcome of [{ detections: 2 }, { status: 3 }, { status: 4 }]) {
        const device = await upstream.addDevice({ host_name: `PC-${devices.length + 1}` });
        await upstream.setScanOutcome(device, outcome);
        devices.push(device);
      }
    },
  });
  const { upstream, url, tokens } = parapet;
  await expect(row(page, "PC-3")).toBeVisible();
  const options = { name: "Profiles", scope: "specifiedItems", items: ["C:\\Users"] };
  await expect(
    await page.request.post(`${url}/api/v1/operations`, {
      headers: { Authorization: `Bearer ${tokens.admin}`, "Idempotency-Key": crypto.randomUUID() },
      data: { kind: "scan", targets: devices, options },
    }),
  ).toBeOK();
  await expect.poll(() => upstream.scans()).toHaveLength(1);
  const [scan] = await upstream.scans();

  await page.goto(`${url}/tasks/${northmill}/scan/${scan?.taskId}`);
  await page.getByRole("list", { name: "Jobs" }).getByRole("link").click();
  await expect(progress(page)).toHaveAttribute("aria-valuenow", "0");
  await link(page, "Results").click();
  await expect(page.getByText("The job is still running.")).toBeVisible();

  await upstream.setQuirks({ holdScans: false });
  await expect(progress(page)).toHaveAttribute(
    "aria-valuetext",
    "Succeeded: 1, Failed: 1, Expired: 1",
  );
  await expect(tableRows(page, "Results")).toHaveText([/^PC-1/, /^PC-1/]);
  await expectAccessible(page);

  await button(page, "Scan again on the devices that failed or expired").click();
  await expect(dialog(page)).toContainText("PC-3");
  await button(page, "Scan 2 devices").click();
  await expect.poll(() => upstream.scans()).toHaveLength(2);
  const [, again] = await upstream.scans();
  expect(again?.body).toEqual({
    ...scan?.body,
    device_ids: devices.slice(1).map(({ id }) => id),
  });
});
