// Only for the demo, whose past nobody lived through.
import { fromJson, keyOf } from "@/lib/db/engine/columns";
import type { Db, Transaction } from "@/lib/db/engine/database";
import { securityEvent, type SecurityEvent } from "@/lib/model/events/event";
import type { Disposition, Severity } from "@/lib/model/incidents/incident";

export interface PastIncident {
  id: string;
  severity: Severity;
  summary: string;
  detectedAt: number;
  updatedAt: number;
}

/** Those that are closed and have no clock, oldest first. */
export function pastIncidents(db: Db, account: string): Promise<PastIncident[]> {
  return db
    .selectFrom("incidents")
    .select(["id", "severity", "summary", "timeKey as detectedAt", "updateKey as updatedAt"])
    .where((where) => where.and({ account, statusKey: "closed", caseId: "" }))
    .where("closedAt", "is", null)
    .orderBy("timeKey")
    .execute();
}

export async function eventsBefore(
  db: Db,
  account: string,
  time: number,
): Promise<SecurityEvent[]> {
  const rows = await db
    .selectFrom("events")
    .select("item")
    .where("account", "=", account)
    .where("timestamp", "<", time)
    .execute();
  return rows.map(({ item }) => fromJson(securityEvent, item));
}

export async function hasCase(db: Db, account: string): Promise<boolean> {
  const own = db.selectFrom("cases").select("id").where("account", "=", account);
  return (await own.executeTakeFirst()) !== undefined;
}

/** Writes no entry in the activity log, so that no rule or notice follows from it. */
export async function setPastTriage(
  trx: Transaction,
  account: string,
  ids: string[],
  triage: { assignee: string | null; disposition: Disposition },
): Promise<void> {
  await trx
    .updateTable("incidentTriage")
    .set(triage)
    .where("account", "=", account)
    .where("id", "in", ids)
    .execute();
  await trx
    .updateTable("incidents")
    .set({ ...triage, assigneeKey: keyOf(triage.assignee) })
    .where("account", "=", account)
    .where("id", "in", ids)
    .execute();
}
