import { sql } from "kysely";
import { expect, onTestFinished, vi } from "vitest";
import { appendActivity, logState, readActivity } from "@/lib/db/activity/activity";
import { inTransaction, isPostgres, type Db } from "@/lib/db/engine/database";
import { vendor, type NewEntry } from "@/lib/model/activity/activity";
import { DAY, SECOND } from "@/lib/model/time/time";
import { syncReport } from "@/lib/server/core/sync/report";
import { mirroredDevices } from "@/lib/server/devices/mirror";
import { mirroredIncidents } from "@/lib/server/incidents/mirror";
import { closeServices, openServices } from "@/lib/server/start/services";
import type { InProcess } from "@/testing/in-process";
import { settle, test, toldTo } from "@/testing/notifications";
import { daysAgo } from "@/testing/times";
import type { Consumer } from "./consumer";
import { activityJobs } from "./job";

function entry(account: string, subjectId: string): NewEntry {
  const what = { kind: "operation.ended", facts: { kind: "scan", state: "finished" } } as const;
  const common = { time: Date.now(), by: vendor, backfill: false };
  return { ...what, ...common, subjectType: "operation", account, subjectId };
}

function append(db: Db, account: string, ids: string[], lock = account) {
  const entries = ids.map((id) => entry(account, id));
  return inTransaction(db, lock, async (trx) => appendActivity(trx, entries));
}

/** Consumers that note each entry in a table, so that only work that was committed counts. */
async function recorders({ services: { db } }: InProcess) {
  await sql`create table handled (turn integer, consumer text, subject text)`.execute(db);
  let turn = 0;
  return {
    consumer: (name: string, more: Partial<Consumer> = {}): Consumer => ({
      ...more,
      name,
      async handle(trx, account, entries) {
        const rows = entries.map(({ subjectId }) => sql`(${turn++}, ${name}, ${subjectId})`);
        await sql`insert into handled values ${sql.join(rows)}`.execute(trx);
        await more.handle?.(trx, account, entries);
      },
    }),
    async handled() {
      const query = sql<{ consumer: string; subject: string }>`select * from handled order by turn`;
      return (await query.execute(db)).rows.map((row) => `${row.consumer} ${row.subject}`);
    },
  };
}

function consume({ services }: InProcess, ...consumers: Consumer[]) {
  services.jobs.define(activityJobs(services, consumers));
}

// SQLite has one writer at a time.
test.runIf(process.env.TEST_DATABASE_URL)(
  "a reader misses nothing when the writer that began first commits last",
  async ({ parapet }) => {
    const { db } = parapet.services;
    const seen: string[] = [];
    let after = 0;
    async function read() {
      const { head } = await logState(db);
      const entries = await readActivity(db, { scope: "all", after, through: head, limit: 10 });
      seen.push(...entries.map(({ subjectId }) => subjectId));
      after = head;
    }

    await inTransaction(db, "north", async (slow) => {
      appendActivity(slow, [entry("north", "began first")]);
      await append(db, "harbour", ["began second"]);
      await read();
    });
    await read();

    expect(seen).toEqual(["began second", "began first"]);
  },
);

test("each consumer handles each of 10,000 entries once, with two servers at work and commits failing", async ({
  parapet,
}) => {
  await parapet.connect(parapet.harbour);
  const { consumer, handled } = await recorders(parapet);
  let calls = 0;
  async function handle() {
    if (++calls % 20 === 0) throw new Error("Connection terminated unexpectedly");
  }
  const consumers = [consumer("first", { handle }), consumer("second", { handle })];
  const settings = { ...parapet.settings, logLevel: "silent" } as const;
  const { now } = parapet.services;
  const servers = [await openServices(settings, { now }), await openServices(settings, { now })];
  onTestFinished(async () => void (await Promise.all(servers.map(closeServices))));
  for (const server of servers) server.jobs.define(activityJobs(server, consumers));
  const accounts = [parapet.north.accountId, parapet.harbour.accountId];
  const ids = Array.from({ length: 10_000 }, (_, index) => String(index));

  // Two connections to one SQLite file would block each other in a single thread.
  const working = isPostgres(parapet.services.db) ? servers : [servers[0]!];
  await Promise.all(
    accounts.map(async (account, writer) => {
      const server = working[writer % working.length]!;
      for (let from = writer * 5_000; from < (writer + 1) * 5_000; from += 250) {
        await append(server.db, account, ids.slice(from, from + 250));
        parapet.advance(SECOND);
        if (from % 1_000 === 0) await server.jobs.drain();
      }
    }),
  );
  await vi.waitUntil(
    async () => {
      parapet.advance(2 * SECOND);
      await Promise.all(working.map(({ jobs }) => jobs.drain()));
      return (await handled()).length >= 20_000;
    },
    { timeout: 30_000 },
  );

  const expected = ids.flatMap((id) => [`first ${id}`, `second ${id}`]);
  expect((await handled()).sort()).toEqual(expected.sort());
});

test("an entry that fails three times is set aside, shown and announced, and holds up no other account", async ({
  parapet,
}) => {
  const { db, log } = parapet.services;
  log.level = "silent";
  const [north, harbour] = [parapet.north.accountId, parapet.harbour.accountId];
  await parapet.connect(parapet.harbour);
  await settle(parapet);
  const { consumer, handled } = await recorders(parapet);
  const handle: Consumer["handle"] = async (_trx, _account, entries) => {
    if (entries.some(({ subjectId }) => subjectId === "bad")) throw new Error("A bug");
  };
  consume(parapet, consumer("cases", { handle }), consumer("rules"));
  await append(db, north, ["before", "bad", "after"]);
  await append(db, harbour, ["elsewhere"]);
  const problems = async () =>
    (await syncReport(parapet.as())).items.flatMap(({ account, incomplete }) =>
      incomplete.map((reason) => [account, reason]),
    );

  await parapet.pass(0);
  await parapet.pass(SECOND);
  const meanwhile = ["cases before", "cases elsewhere", "rules before", "rules elsewhere"];
  expect((await handled()).sort()).toEqual(meanwhile);

  await settle(parapet, SECOND);
  await settle(parapet);
  expect((await handled()).slice(4).filter((one) => one.endsWith("after"))).toEqual([
    "cases after",
    "rules after",
  ]);
  expect(await handled()).not.toContain("cases bad");
  expect(await toldTo(parapet)).toEqual(["A change could not be processed"]);
  expect(await toldTo(parapet, { scope: [harbour] })).toEqual([]);
  const shown = [north, expect.stringMatching(/^1 change could not be processed/)];
  expect(await problems()).toContainEqual(shown);
  await settle(parapet, DAY);
  expect(await problems()).not.toContainEqual(shown);
});

test("backfill waits until incidents and devices are read whole, and live entries do not wait for it", async ({
  parapet,
  upstream,
}) => {
  const { consumer, handled } = await recorders(parapet);
  const backfillAfter = [mirroredIncidents, mirroredDevices];
  consume(parapet, consumer("cases", { backfillAfter }), consumer("rules"));
  await upstream.addIncident({ id: "old", timestamp: daysAgo(3) });
  await upstream.addIncident({ id: "new" });
  await upstream.setFault("error", { path: "/devices$", status: 400 });
  await settle(parapet);
  expect(await handled()).toEqual(["cases new", "rules new"]);

  await upstream.clearFaults();
  await settle(parapet, DAY);
  expect(await handled()).toEqual(["cases new", "rules new", "cases old"]);
});
