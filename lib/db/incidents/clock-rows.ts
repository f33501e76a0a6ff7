// Reads and writes clocks. The `incidents` table has a copy of what lists show, search and sort by.
import type { Selectable } from "kysely";
import { z } from "zod";
import { followProgress } from "@/lib/db/cases/case-summary";
import { upsert } from "@/lib/db/engine/bulk-writes";
import { fromJson, keyOf, rowsByIds } from "@/lib/db/engine/columns";
import type { Db, Transaction } from "@/lib/db/engine/database";
import { scheduleJob } from "@/lib/db/jobs/jobs";
import { bumpRevision } from "@/lib/db/sync/revisions";
import type { Tables } from "@/lib/db/tables";
import { nextCheck, nextDue, type IncidentClock } from "@/lib/model/incidents/clock";
import { dueStateOf } from "@/lib/model/incidents/due-state";
import { incidentList } from "@/lib/model/incidents/incident-list";

export const CLOCKS_JOB = "clocks";

type Row = Tables["incidentClocks"];

const pauses = z.array(z.tuple([z.number(), z.number()]));

function toClock(row: Row): IncidentClock {
  return {
    detectedAt: row.detectedAt,
    pauses: fromJson(pauses, row.pauses),
    quietUntil: row.quietUntil,
    acknowledge: {
      dueAt: row.acknowledgeDueAt,
      metAt: row.acknowledgedAt,
      metBy: row.acknowledgedBy,
      seconds: row.acknowledgeSeconds,
      missedAt: row.acknowledgeMissedAt,
    },
    close: {
      dueAt: row.closeDueAt,
      metAt: row.closedAt,
      metBy: row.closedBy,
      seconds: row.closeSeconds,
      missedAt: row.closeMissedAt,
    },
  };
}

function toColumns(clock: IncidentClock, now: number): Omit<Row, "account" | "id" | "closedIn"> {
  const { acknowledge, close } = clock;
  return {
    detectedAt: clock.detectedAt,
    pauses: JSON.stringify(clock.pauses),
    quietUntil: clock.quietUntil,
    checkAt: nextCheck(clock, now),
    acknowledgeDueAt: acknowledge.dueAt,
    acknowledgeMissedAt: acknowledge.missedAt,
    acknowledgeSeconds: acknowledge.seconds,
    acknowledgedAt: acknowledge.metAt,
    acknowledgedBy: acknowledge.metBy,
    closeDueAt: close.dueAt,
    closeMissedAt: close.missedAt,
    closeSeconds: close.seconds,
    closedAt: close.metAt,
    closedBy: close.metBy,
  };
}

export async function findClocks(
  db: Db,
  account: string,
  ids: readonly string[],
): Promise<Map<string, IncidentClock>> {
  const rows = await rowsByIds(db, "incidentClocks", account, ids);
  return new Map(rows.map((row) => [row.id, toClock(row)]));
}

function listCopy(clock: IncidentClock, now: number): Partial<Selectable<Tables["incidents"]>> {
  const { acknowledge, close } = clock;
  const due = nextDue(clock);
  return {
    // Backfill may have been acknowledged at a time that nobody knows.
    ...(acknowledge.metAt !== null && { acknowledged: "true" }),
    acknowledgedAt: acknowledge.metAt,
    acknowledgedBy: acknowledge.metBy,
    closedAt: close.metAt,
    closedBy: close.metBy,
    closedByKey: keyOf(close.metBy),
    dueAt: due?.dueAt ?? 0,
    dueKey: due?.dueAt ?? Number.MAX_SAFE_INTEGER,
    dueTarget: due?.target ?? null,
    dueState: dueStateOf(due?.dueAt ?? null, now),
  };
}

/** Also has the account's job run when the first of them needs it. Hold the mirror's lock. */
export async function saveClocks(
  trx: Transaction,
  account: string,
  clocks: ReadonlyMap<string, IncidentClock>,
  now: number,
): Promise<void> {
  if (clocks.size === 0) return;
  const rows = Array.from(clocks, ([id, clock]) => ({ account, id, ...toColumns(clock, now) }));
  await upsert(trx, "incidentClocks", rows, {
    alsoSet: [
      `"closedIn" = case when excluded."closedAt" is not null then "incidentClocks"."closedIn" end`,
    ],
  });
  for (const [id, clock] of clocks) {
    await trx
      .updateTable("incidents")
      .set(listCopy(clock, now))
      .where((where) => where.and({ account, id }))
      .execute();
  }
  await bumpRevision(trx, account, incidentList.name);
  await followProgress(trx, account, [...clocks.keys()]);
  const first = rows.reduce((least, { checkAt }) => Math.min(least, checkAt ?? least), Infinity);
  if (first !== Infinity) await scheduleJob(trx, { kind: CLOCKS_JOB, subject: account }, first);
}

/** The account's next checks, earliest first. */
export function nextChecks(
  db: Db,
  account: string,
  limit: number,
): Promise<{ id: string; checkAt: number }[]> {
  return db
    .selectFrom("incidentClocks")
    .select(["id", "checkAt"])
    .where("account", "=", account)
    .where("checkAt", "is not", null)
    .$narrowType<{ checkAt: number }>()
    .orderBy("checkAt")
    .limit(limit)
    .execute();
}

export async function idsOfRunningClocks(db: Db, account: string): Promise<string[]> {
  const rows = await db
    .selectFrom("incidentClocks")
    .select("id")
    .where("account", "=", account)
    .where("detectedAt", "is not", null)
    .where("closedAt", "is", null)
    .execute();
  return rows.map(({ id }) => id);
}

/** Leaves out those that were already closed when the operation was requested. */
export async function recordClosedIn(
  db: Db,
  account: string,
  ids: string[],
  operation: { id: string; requestedBy: string; requestedAt: string },
): Promise<void> {
  await db
    .updateTable("incidentClocks")
    .set({ closedIn: operation.id })
    .where((where) => where.and({ account, closedBy: operation.requestedBy }))
    .where("id", "in", ids)
    .where("closedAt", ">=", Date.parse(operation.requestedAt))
    .execute();
}
