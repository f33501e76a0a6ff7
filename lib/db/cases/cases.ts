// Reads cases and their memberships.
import { sql, type Selectable } from "kysely";
import { z } from "zod";
import { fromJson, rowsByIds } from "@/lib/db/engine/columns";
import type { Db } from "@/lib/db/engine/database";
import type { Tables } from "@/lib/db/tables";
import type { Case } from "@/lib/model/cases/case-summary";
import { reason, type Reason } from "@/lib/model/cases/reason";
import type { RecordKey } from "@/lib/model/lists/list";
import { toIso } from "@/lib/model/time/time";

export type CaseRow = Selectable<Tables["cases"]>;

export const storedReasons = z.array(reason);

export function toCase(row: CaseRow): Case {
  return {
    account: row.account,
    id: row.id,
    number: row.number,
    title: row.title,
    renamed: row.chosenTitle !== null,
    status: row.status,
    disposition: row.disposition === "none" ? null : row.disposition,
    severity: row.severity,
    threatScore: row.threatScore,
    assignee: row.assignee,
    ticket: row.ticket,
    incidentCount: row.incidentCount,
    openIncidentCount: row.openIncidentCount,
    deviceCount: row.deviceCount,
    firstAt: toIso(row.firstAt),
    lastAt: toIso(row.lastAt),
    openedAt: toIso(row.openedAt),
    acknowledgedAt: toIso(row.acknowledgedAt),
    acknowledgedBy: row.acknowledgedBy,
    closedAt: toIso(row.closedAt),
    closedBy: row.closedBy,
    dueAt: row.dueTarget === null ? null : toIso(row.dueAt),
    dueTarget: row.dueTarget,
    continues: row.continues,
    follows: row.follows,
    revision: row.revision,
  };
}

export async function findCases(
  db: Db,
  account: string,
  ids: readonly string[],
): Promise<Map<string, CaseRow>> {
  return new Map((await rowsByIds(db, "cases", account, ids)).map((row) => [row.id, row]));
}

/** The id of a case that was merged leads to the survivor. */
export function findCase(db: Db, { account, id }: RecordKey): Promise<CaseRow | undefined> {
  const survivor = db
    .selectFrom("mergedCases")
    .select("caseId")
    .where((where) => where.and({ account, id }));
  return db
    .selectFrom("cases")
    .selectAll()
    .where("account", "=", account)
    .where("id", "=", (row) => row.fn.coalesce(survivor, row.val(id)))
    .executeTakeFirst();
}

export interface Membership {
  caseId: string;
  because: Reason[];
  /** Null if Parapet linked it. */
  addedBy: string | null;
  quiet: boolean;
}

/** By incident. One that is in no case is left out. */
export async function findMemberships(
  db: Db,
  account: string,
  incidentIds: readonly string[],
): Promise<Map<string, Membership>> {
  const rows = await rowsByIds(db, "caseIncidents", account, incidentIds);
  return new Map(
    rows.map(({ id, caseId, reasons, addedBy, quiet }) => [
      id,
      { caseId, because: fromJson(storedReasons, reasons), addedBy, quiet: quiet === 1 },
    ]),
  );
}

/** By incident, the cases that a person took it out of. A merge carries these to the survivor. */
export async function findRemovals(
  db: Db,
  account: string,
  incidentIds: readonly string[],
): Promise<Map<string, string[]>> {
  const found = new Map<string, string[]>();
  for (const { id, caseId } of await rowsByIds(db, "caseRemovals", account, incidentIds))
    found.set(id, [...(found.get(id) ?? []), caseId]);
  return found;
}

export async function openIncidentIds(db: Db, { account, id }: RecordKey): Promise<string[]> {
  const rows = await db
    .selectFrom("incidents")
    .select("id")
    .where((where) => where.and({ caseId: id, account }))
    .where("statusKey", "<>", "closed")
    .execute();
  return rows.map((row) => row.id);
}

/** The cases that continue or follow this one, oldest first. */
export async function followersOf(db: Db, { account, id }: RecordKey): Promise<string[]> {
  const rows = await db
    .selectFrom("cases")
    .select("id")
    .where("account", "=", account)
    .where((where) => where.or([where("continues", "=", id), where("follows", "=", id)]))
    .orderBy("number")
    .execute();
  return rows.map((row) => row.id);
}

/** Those that these operations closed, or may be closing, and that nobody has reopened since. */
export async function idsClosedIn(
  db: Db,
  { account, id }: RecordKey,
  operations: readonly string[],
): Promise<string[]> {
  if (operations.length === 0) return [];
  const rows = await db
    .selectFrom("incidents")
    .leftJoin("incidentClocks as clock", (join) =>
      join.onRef("clock.account", "=", "incidents.account").onRef("clock.id", "=", "incidents.id"),
    )
    .select("incidents.id")
    .where((where) => where.and({ caseId: id, "incidents.account": account, gone: 0 }))
    .where((where) =>
      where.or([
        where("clock.closedIn", "in", operations),
        where(
          "incidents.id",
          "in",
          db
            .selectFrom("operationTargets")
            .select("id")
            .where("operationId", "in", operations)
            .where("outcome", "in", ["sending", "sent", "unknown"]),
        ),
      ]),
    )
    .execute();
  return rows.map((row) => row.id);
}

/** Whether any of its incidents arrived while Parapet was looking, and so is no backfill. */
export async function hasLiveIncident(db: Db, { account, id }: RecordKey): Promise<boolean> {
  const { rows } = await sql`
    select 1 from "caseIncidents" as member cross join "incidentClocks" as clock
    where member.account = ${account} and member."caseId" = ${id}
      and clock.account = member.account and clock.id = member.id and clock."detectedAt" is not null
    limit 1`.execute(db);
  return rows.length > 0;
}
