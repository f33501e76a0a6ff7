import { expect } from "vitest";
import { postureTest as test } from "@/testing/in-process";
import { daysAgo } from "@/testing/times";
import { firstReadProgress } from "./report";

test("a new account's history waits for its devices, behind one measure of progress", async ({
  parapet,
  upstream,
}) => {
  await upstream.addIncidents(600, { timestamp: daysAgo(9) });
  const newest = await upstream.addIncident();
  await upstream.setFault("slow", { path: "/devices$", delayMs: 60_000 });
  const progress = () => firstReadProgress(parapet.as());
  expect((await progress()).percent).toBe(0);

  const syncing = parapet.pass();
  await expect
    .poll(async () => (await progress()).reading)
    .toEqual(["Incidents", "Devices", "Missing patches", "Installations"]);
  await expect.poll(async () => (await parapet.list()).total).toBeGreaterThanOrEqual(500);
  await expect.poll(() => parapet.ids()).toContain(newest.id);
  await expect.poll(async () => (await progress()).percent).toBeGreaterThan(30);
  const releasedAt = Date.now();
  await upstream.clearFaults();
  await syncing;

  const laterPages = (await upstream.calls()).filter(
    ({ path, query }) => path.endsWith("/incidents") && query.sortBy === "id" && query.startAfter,
  );
  expect(laterPages.map(({ at }) => at >= releasedAt)).toEqual([true, true]);
  expect(await progress()).toEqual({ percent: 100, reading: [] });
  expect((await parapet.list()).total).toBe(601);
});

test("a first read that fails is no longer shown as under way", async ({ parapet, upstream }) => {
  await upstream.setFault("error", { status: 403 });
  await parapet.pass();

  expect(await firstReadProgress(parapet.as())).toEqual({ percent: 100, reading: [] });
  expect((await parapet.list()).incomplete).not.toEqual([]);
});

test("the first poll lists more than a page of the newest, before any history", async ({
  parapet,
  upstream,
}) => {
  for (const days of [1, 2, 3]) await upstream.addIncidents(60, { timestamp: daysAgo(days) });
  const never = { name: "incidents.pass", parallel: 1, run: async () => null };
  parapet.services.jobs.define([never]);
  await parapet.pass();

  expect(await parapet.list()).toMatchObject({ total: 180, incomplete: [{ firstRead: true }] });
});
