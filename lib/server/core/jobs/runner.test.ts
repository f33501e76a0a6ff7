import { pino } from "pino";
import { expect } from "vitest";
import { claimJob, scheduleJob } from "@/lib/db/jobs/jobs";
import { bumpRevision, revisionsOf } from "@/lib/db/sync/revisions";
import { HOUR, MINUTE } from "@/lib/model/time/time";
import { test, type InProcess } from "@/testing/in-process";
import type { Job, JobKind } from "./job";
import { CLAIM_TTL, JobRunner } from "./runner";

const key = { kind: "chore", subject: "one" };

function runnerOf({ services: { db, now } }: InProcess, run: JobKind["run"]) {
  const runner = new JobRunner({ db, now, log: pino({ level: "silent" }) });
  runner.define([{ name: "chore", parallel: 4, run }]);
  return runner;
}

function gate() {
  let open = () => {};
  const opened = new Promise<void>((resolve) => (open = resolve));
  return { open, opened };
}

test("two runners on one database run each job once, and only when it is due", async ({
  parapet,
}) => {
  const { db, now } = parapet.services;
  const ran: string[] = [];
  const runners = [1, 2].map(() =>
    runnerOf(parapet, async ({ subject }) => (ran.push(subject), null)),
  );
  for (const subject of "abcdefgh") await scheduleJob(db, { ...key, subject }, now());
  await scheduleJob(db, { ...key, subject: "later" }, now() + 3_600_000);

  await Promise.all(runners.map((runner) => runner.drain()));

  expect(ran.sort().join("")).toBe("abcdefgh");
});

test("a job whose runner stalled is taken over, and the first can no longer write", async ({
  parapet,
}) => {
  const { db, now } = parapet.services;
  const [started, stalled] = [gate(), gate()];
  const first = runnerOf(parapet, async (job) => {
    started.open();
    await stalled.opened;
    await job.write("chore", (trx) => bumpRevision(trx, "account", "first"));
    return null;
  });
  const second = runnerOf(parapet, async (job) => {
    await job.write("chore", (trx) => bumpRevision(trx, "account", "second"));
    return null;
  });
  await scheduleJob(db, key, now());
  const firstDone = first.drain();
  await started.opened;

  parapet.advance(CLAIM_TTL + 1);
  await second.drain();
  stalled.open();
  await firstDone;

  expect([...(await revisionsOf(db, "all"))]).toEqual([["second", 1]]);
});

test("a job that is asked for while it runs is run once more", async ({ parapet }) => {
  const { db, now } = parapet.services;
  let runs = 0;
  const runner = runnerOf(parapet, async () => {
    if ((runs += 1) === 1) await scheduleJob(db, key, now());
    return null;
  });
  await scheduleJob(db, key, now());

  await runner.drain();

  expect(runs).toBe(2);
});

test("a job that throws waits twice as long each time, up to five minutes, until it works", async ({
  parapet,
}) => {
  const { db, now } = parapet.services;
  let works = false;
  const runner = runnerOf(parapet, async () => {
    if (works) return now() + MINUTE;
    throw new Error("Not this time");
  });
  await scheduleJob(db, key, now());
  const runAndWait = async () => {
    await runner.drain();
    const job = await db.selectFrom("jobs").selectAll().where("kind", "=", key.kind).execute();
    const wait = job[0]!.dueAt! - now();
    parapet.advance(wait);
    return Math.ceil(wait / 5_000) * 5;
  };

  const waits = [];
  for (let run = 0; run < 8; run += 1) waits.push(await runAndWait());
  expect(waits).toEqual([5, 10, 20, 40, 80, 160, 300, 300]);

  works = true;
  await runAndWait();
  works = false;
  expect(await runAndWait()).toBe(5);
});

test("a clock that is set back holds up no job, queued, waiting or left by a dead server", async ({
  parapet,
}) => {
  const { db, now } = parapet.services;
  const ran: string[] = [];
  const chore = async ({ subject }: Job) => (ran.push(subject), now() + MINUTE);
  await scheduleJob(db, { ...key, subject: "waiting" }, now());
  await runnerOf(parapet, chore).drain();
  for (const subject of ["queued", "abandoned"]) await scheduleJob(db, { ...key, subject }, now());
  await claimJob(db, { ...key, subject: "abandoned", claim: "dead" }, now(), now() + CLAIM_TTL);
  await scheduleJob(db, { ...key, subject: "in an hour" }, now() + HOUR);

  parapet.advance(-2 * HOUR);
  const restarted = runnerOf(parapet, chore);
  await restarted.drain();
  parapet.advance(CLAIM_TTL + 1);
  await restarted.drain();

  expect(ran.sort()).toEqual(["abandoned", "queued", "waiting", "waiting"]);
});

test("a runner that has stopped ticking is not healthy", async ({ parapet }) => {
  const runner = runnerOf(parapet, async () => null);
  await runner.drain();
  expect(runner.healthy).toBe(true);

  parapet.advance(15_000);
  expect(runner.healthy).toBe(false);
});
