import { z } from "zod";
import { fromJson, inBatches, readInBatches, withinScope } from "@/lib/db/engine/columns";
import type { Db, Transaction } from "@/lib/db/engine/database";
import { listSource } from "@/lib/db/lists/source";
import { bumpRevision } from "@/lib/db/sync/revisions";
import type { Tables } from "@/lib/db/tables";
import type { AccountScope } from "@/lib/model/people/people";
import { branding, type Branding } from "@/lib/model/reports/branding";
import {
  reportList,
  reportMail,
  statusOf,
  type CustomerReport,
  type ReportState,
} from "@/lib/model/reports/customer-report";
import { reportFigures, type ReportFigures } from "@/lib/model/reports/figures";
import { toIso } from "@/lib/model/time/time";

/** Held by every write to a report. It is taken after the operations' lock. */
export const REPORTS_LOCK = "reports";

export type ReportRow = Tables["reports"];

export interface ReportContent {
  figures: ReportFigures;
  branding: Branding;
}

export function toReport(row: ReportRow): CustomerReport {
  const { account, id, timeZone, state, failure, requestedBy, delivery } = row;
  return {
    account,
    id,
    month: row.month || null,
    from: toIso(row.startsAt),
    to: toIso(row.endsAt),
    timeZone,
    state,
    failure,
    requestedBy,
    requestedAt: toIso(row.requestedAt),
    madeAt: toIso(row.madeAt),
    incidentCount: state === "ready" ? row.incidentCount : null,
    caseCount: state === "ready" ? row.caseCount : null,
    missingCharacters: fromJson(z.array(z.string()), row.missingCharacters),
    delivery,
    mail: row.mail === null ? null : fromJson(reportMail, row.mail),
    sentAt: toIso(row.sentAt),
  };
}

export function reportsById(db: Db, ids: readonly string[]): Promise<ReportRow[]> {
  return readInBatches(ids, (batch) =>
    db.selectFrom("reports").selectAll().where("id", "in", batch),
  );
}

/** An account's reports for this period, newest first. A month stays the same if its zone changes. */
export function reportsForPeriod(
  db: Db,
  {
    account,
    month,
    startsAt,
    endsAt,
  }: Pick<ReportRow, "account" | "month" | "startsAt" | "endsAt">,
): Promise<ReportRow[]> {
  return db
    .selectFrom("reports")
    .selectAll()
    .where("account", "=", account)
    .where((where) =>
      where.or([where.and({ startsAt, endsAt }), ...(month ? [where("month", "=", month)] : [])]),
    )
    .orderBy("requestedAt", "desc")
    .execute();
}

export async function insertReports(trx: Transaction, rows: readonly ReportRow[]): Promise<void> {
  for (const batch of inBatches(rows)) await trx.insertInto("reports").values(batch).execute();
  for (const { account } of rows) await bumpRevision(trx, account, reportList.name);
}

/** `row` must have been read in this transaction. */
export async function updateReport(
  trx: Transaction,
  row: ReportRow,
  change: Partial<ReportRow>,
): Promise<ReportRow> {
  const changed = { ...change, status: statusOf({ ...row, ...change }) };
  await trx.updateTable("reports").set(changed).where("id", "=", row.id).execute();
  await bumpRevision(trx, row.account, reportList.name);
  return { ...row, ...changed };
}

export async function removeReport(trx: Transaction, { account, id }: ReportRow): Promise<void> {
  await trx.deleteFrom("reports").where("id", "=", id).execute();
  await bumpRevision(trx, account, reportList.name);
}

export async function saveContent(
  trx: Transaction,
  id: string,
  content: ReportContent,
): Promise<void> {
  const [figures, brand] = [JSON.stringify(content.figures), JSON.stringify(content.branding)];
  await trx.insertInto("reportContents").values({ id, figures, branding: brand }).execute();
}

export async function contentOf(db: Db, id: string): Promise<ReportContent | undefined> {
  const contents = db.selectFrom("reportContents").selectAll();
  const row = await contents.where("id", "=", id).executeTakeFirst();
  if (!row) return undefined;
  return {
    figures: fromJson(reportFigures, row.figures),
    branding: fromJson(branding, row.branding),
  };
}

/** Small requests first, so that somebody who waits for one report does not wait for 200. */
export function nextToMake(db: Db): Promise<ReportRow | undefined> {
  return db
    .selectFrom("reports")
    .selectAll()
    .where("status", "=", "making")
    .orderBy("batchSize")
    .orderBy("requestedAt")
    .orderBy("nameKey")
    .limit(1)
    .executeTakeFirst();
}

/** The most tried goes first among equals, so that the waits in an outage keep growing. */
export function nextToMail(db: Db): Promise<ReportRow | undefined> {
  return db
    .selectFrom("reports")
    .selectAll()
    .where((where) => where.and({ status: "queued", delivery: "queued" }))
    .orderBy("dueAt")
    .orderBy("attempts", "desc")
    .limit(1)
    .executeTakeFirst();
}

/** Those that are queued or being sent. */
export function reportsInMail(db: Db, scope: AccountScope): Promise<ReportRow[]> {
  const all = db.selectFrom("reports").selectAll();
  return all.where("status", "=", "queued").where(withinScope(scope)).execute();
}

export async function postponeMail(trx: Transaction, dueAt: number): Promise<void> {
  const queued = trx.updateTable("reports").where("status", "=", "queued");
  await queued.set({ dueAt }).where("dueAt", "<", dueAt).execute();
}

/** For a mail of which it is not known how far it got. */
export function markUnknown(trx: Transaction, row: ReportRow, detail: string): Promise<ReportRow> {
  const mail = JSON.stringify({ ...toReport(row).mail, detail, mayHaveArrived: true });
  return updateReport(trx, row, { delivery: "unknown", mail });
}

/** Counts the reports of every request that still has one to make. */
export async function batchProgress(
  db: Db,
  scope: AccountScope,
): Promise<Record<ReportState, number>> {
  const reached = db.selectFrom("reports").where(withinScope(scope));
  const rows = await reached
    .select(({ fn }) => ["state", fn.countAll<number>().as("count")])
    .where("batch", "in", reached.select("batch").where("status", "=", "making"))
    .groupBy("state")
    .execute();
  const counts = { making: 0, ready: 0, failed: 0 };
  for (const { state, count } of rows) counts[state] = count;
  return counts;
}

const time = ["requestedAt", "number"] as const;

export const reportSource = listSource({
  list: reportList,
  table: "reports",
  fields: {
    status: { column: "status" },
    month: { column: "month" },
    state: { column: "state" },
    by: { column: "requestedBy" },
    id: { column: "id" },
    after: { column: "requestedAt" },
    before: { column: "requestedAt" },
  },
  sorts: {
    requestedAt: [time],
    period: [["startsAt", "number"], time],
    name: [["nameKey", "string"], time],
    status: [["status", "string"], time],
    incidents: [["incidentCount", "number"], time],
  },
  toItems: (rows) => rows.map(toReport),
});
