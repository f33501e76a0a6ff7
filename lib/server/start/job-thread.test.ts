import { once } from "node:events";
import { expect } from "vitest";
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
