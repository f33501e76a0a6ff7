import { expect } from "vitest";
import { inTransaction } from "@/lib/db/engine/database";
import { migrate } from "@/lib/db/migrate";
import { rederiveJob } from "@/lib/server/core/sync/rederive";
import { mirroredEvents } from "@/lib/server/events/mirror";
import { mirroredIncidents } from "@/lib/server/incidents/mirror";
import { wholeLog } from "@/testing/activity";
import { test } from "@/testing/in-process";
import { firstRelease } from "@/testing/released-database";

test("an upgrade makes stored records sweepable, and changes, logs and announces nothing", async ({
  parapet,
}) => {
  const db = await firstRelease();
  await migrate(db, parapet.services.now());
  const kept = async () => ({
    incidents: await db
      .selectFrom("incidents")
      .select(["account", "id", "status", "gone", "hosts", "severity", "summary", "assignee"])
      .select(["disposition", "acknowledged", "caseId", "dueKey", "revision"])
      .orderBy("id")
      .execute(),
    triage: await db.selectFrom("incidentTriage").selectAll().orderBy("id").execute(),
    events: await db.selectFrom("events").select("id").orderBy("id").execute(),
    notices: await db.selectFrom("notices").select("title").execute(),
    log: await wholeLog(db),
  });
  const sites = db.selectFrom("incidentTerms").select("value").where("field", "=", "site");
  const before = await kept();
  expect(await sites.execute()).toEqual([]);

  const waiting = await db.selectFrom("jobs").select(["kind", "subject"]).execute();
  for (const resource of [mirroredIncidents, mirroredEvents]) {
    const job = rederiveJob({ ...parapet.services, db }, resource);
    for (const { subject } of waiting.filter(({ kind }) => kind === job.name))
      await job.run({
        subject,
        signal: new AbortController().signal,
        write: (lock, work) => inTransaction(db, lock, work),
        beforeBatch: () => Promise.resolve(),
      });
  }

  expect(await kept()).toEqual(before);
  expect(await sites.execute()).not.toEqual([]);
});
