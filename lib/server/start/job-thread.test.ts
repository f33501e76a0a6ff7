import { once } from "node:events";
import { readdirSync } from "node:fs";
import { getPriority } from "node:os";
import { expect } from "vitest";
import { readSettings } from "@/lib/server/core/settings";
import { test } from "@/testing/in-process";
import { JobThread } from "./job-thread";

test("the jobs' thread is restarted when it dies, and its calls are counted", async ({
  parapet,
  upstream,
}) => {
  const { db, log, metrics } = parapet.services;
  const scrape = async () => (await metrics.exposition([])).text;
  const thread = new JobThread(parapet.services);
  log.level = "silent";
  const [[worker]] = await Promise.all([once(process, "worker"), thread.start()]);
  expect(thread.healthy).toBe(true);
  await expect.poll(scrape).toContain('calls_total{service="incidents",outcome="ok"}');

  await worker.terminate();
  expect(thread.healthy).toBe(false);
  await db.updateTable("jobs").set({ claim: null, claimedUntil: 0, dueAt: 0 }).execute();
  const { id } = await upstream.addIncident({ summary: "While it was down" });

  await expect.poll(() => parapet.ids()).toEqual([id]);
  await expect.poll(() => thread.healthy).toBe(true);
  expect(await scrape()).toContain("parapet_job_thread_restarts_total 1");

  await thread.stop();
  expect(thread.healthy).toBe(false);
  expect(
    await db.selectFrom("jobs").select("kind").where("claim", "is not", null).execute(),
  ).toEqual([]);
});

test.runIf(process.platform === "linux")(
  "by default the jobs' thread has a lower priority, and the web thread keeps its own",
  async ({ parapet: { services, settings } }) => {
    const priorities = () => readdirSync("/proc/self/task").map((id) => getPriority(Number(id)));
    const own = getPriority();
    const { jobsNice } = readSettings({});
    const thread = new JobThread({ ...services, settings: { ...settings, jobsNice } });

    await thread.start();
    await expect.poll(priorities).toContain(Math.min(own + 10, 19));
    expect(getPriority()).toBe(own);
    await thread.stop();
  },
);
