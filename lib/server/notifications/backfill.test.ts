import { expect } from "vitest";
import { appendActivity, logState } from "@/lib/db/activity/activity";
import { inTransaction, type Db } from "@/lib/db/engine/database";
import { migrate } from "@/lib/db/migrate";
import { DAY, HOUR, toIso } from "@/lib/model/time/time";
import { editAccount, removeConnection } from "@/lib/server/connections/changes";
import { resumeConnections } from "@/lib/server/connections/connections";
import { Lane } from "@/lib/server/core/activity/lane";
import { storyOf, wholeLog } from "@/testing/activity";
import { backupOf, emptyPlace, secret } from "@/testing/backup";
import type { InProcess } from "@/testing/in-process";
import { critical, settle, test as base, toldTo } from "@/testing/notifications";
import { admin, unlinked } from "@/testing/operations";
import { firstRelease } from "@/testing/released-database";
import { criticalIncidentNotices } from "./critical-incidents";

const test = base.extend({ env: secret });

const titlesIn = async (db: Db) =>
  (await db.selectFrom("notices").select("title").orderBy("at").execute()).map((one) => one.title);

async function connectionOf({ services }: InProcess) {
  return (await services.db.selectFrom("connections").select("id").executeTakeFirstOrThrow()).id;
}

test("a critical incident that arrives during a first sync is announced, and none that it finds", async ({
  parapet,
  upstream,
}) => {
  const account = parapet.harbour.accountId;
  await upstream.addIncidents(150, critical(parapet, "Backlog", { account }));
  parapet.advance(1_000);
  await parapet.connect(parapet.harbour);
  await upstream.setFault("error", { path: `${account}/.*incidents$`, status: 400, after: 2 });
  await settle(parapet);
  expect((await parapet.list()).incomplete).not.toEqual([]);

  await upstream.addIncident(critical(parapet, "Ransomware", { account, ...unlinked }));
  await upstream.clearFaults();
  await settle(parapet, HOUR);

  expect((await parapet.list()).total).toBe(151);
  expect(await toldTo(parapet)).toEqual([
    "Critical incident: Ransomware",
    "Not acknowledged in time: Ransomware",
  ]);
});

test("a critical incident that arrives while Parapet is down is announced, even days later", async ({
  parapet,
  upstream,
}) => {
  await settle(parapet);
  parapet.advance(HOUR);
  await upstream.addIncident(critical(parapet, "While down"));
  parapet.advance(3 * DAY);
  await resumeConnections(parapet.services);
  await settle(parapet);

  expect(await toldTo(parapet)).toEqual([
    "Critical incident: While down",
    "Not acknowledged in time: While down",
    "Not closed in time: While down",
  ]);
});

test.for(["disconnected", "switched off"])(
  "what happened while an account was %s is backfill",
  async (how, { parapet, upstream }) => {
    const known = await upstream.addIncident({ threatScore: 5 });
    await settle(parapet);
    const key = { id: await connectionOf(parapet), accountId: known.account };
    if (how === "disconnected") await removeConnection(parapet.as(admin), key.id);
    else await editAccount(parapet.as(admin), key, { enabled: false });
    await settle(parapet, HOUR);
    await upstream.addIncident(critical(parapet, "While away", unlinked));
    const lastUpdateTime = toIso(parapet.services.now());
    await upstream.changeIncident(known, { threatScore: 10, lastUpdateTime });
    parapet.advance(1_000);
    if (how === "disconnected") await parapet.connect();
    else await editAccount(parapet.as(admin), key, { enabled: true });
    await settle(parapet);
    await upstream.addIncident(critical(parapet, "Since", unlinked));
    await settle(parapet);

    expect((await parapet.list()).total).toBe(3);
    expect(await toldTo(parapet)).toEqual(["Critical incident: Since"]);
    expect(await storyOf(parapet.services.db, known)).toEqual([
      "created by vendor",
      "changed by vendor (backfill)",
      "targetMissed by Parapet",
    ]);
  },
);

test("a restore starts a new epoch, and announces neither what was waiting nor what it finds", async ({
  parapet,
  upstream,
}) => {
  const { db } = parapet.services;
  await upstream.addIncident({ threatScore: 5 });
  await settle(parapet);
  // As if the backup was made between an escalation and its notice.
  const waiting = (await wholeLog(db)).flatMap((entry) =>
    entry.subjectType === "incident"
      ? { ...entry, facts: { ...entry.facts, severity: "critical" as const } }
      : [],
  );
  await inTransaction(db, "test", async (trx) => appendActivity(trx, waiting));
  const file = await backupOf(parapet);
  const found = await upstream.addIncident(critical(parapet, "After the backup", unlinked));
  await settle(parapet);
  expect(await titlesIn(db)).toHaveLength(2);

  const target = await emptyPlace(parapet);
  await target.restore(file);
  const copy = await target.open();
  for (let look = 0; look < 3; look += 1) {
    await copy.jobs.drain();
    parapet.advance(5_000);
  }

  expect(await storyOf(copy.db, found)).toEqual(["created by vendor (backfill)"]);
  expect(await titlesIn(copy.db)).toEqual(["1 critical incident is open after a restore"]);
  expect((await logState(copy.db)).epoch).not.toBe((await logState(db)).epoch);
});

test("what the upgrade from the first release finds is backfill, and waits for no notice", async ({
  parapet,
}) => {
  const db = await firstRelease();
  await migrate(db, parapet.services.now());

  const log = await wholeLog(db);
  expect(log.map(({ kind, backfill }) => [kind, backfill])).toEqual(
    Array(30).fill(["incident.created", true]),
  );
  expect(log.map(({ facts }) => facts)).toContainEqual(
    expect.objectContaining({ severity: "critical", status: "new" }),
  );
  const services = { ...parapet.services, db };
  const live = new Lane(services, [criticalIncidentNotices(services)], 0);
  expect(await live.backlogs()).toEqual({ ready: [], isWaiting: false });
});
