import { sql, type Expression, type SqlBool } from "kysely";
import { z } from "zod";
import { deed, type Operation, type OperationTarget } from "@/lib/model/operation";
import { operationList } from "@/lib/model/operation-list";
import { toIso } from "@/lib/model/time";
import { fromJson, withinScope } from "./columns";
import type { Db } from "./engines";
import { listSource, type Reached } from "./list/source";
import type { Tables } from "./tables";

const TARGETS_IN_A_LIST = 20;

/** An operation's reason may speak of any of its accounts, so a person must reach them all. */
export function visibleOperations({ scope, only }: Reached): Expression<SqlBool> {
  const withAccount = (test: Expression<SqlBool>): Expression<SqlBool> =>
    sql`exists (select 1 from "operationTerms" as term
      where term.id = listed.id and term.field = 'account' and ${test})`;
  const reachable =
    scope === "all"
      ? sql`true`
      : sql`not ${withAccount(sql`not ${withinScope(scope, "term.value")}`)}`;
  return only === undefined
    ? sql`${reachable}`
    : sql`${reachable} and ${withAccount(sql`term.value = ${only}`)}`;
}

function toTarget(row: Tables["operationTargets"]): OperationTarget {
  const { account, id, label, outcome, detail, actionId, taskId } = row;
  return { account, id, label, outcome, detail, actionId, taskId, sentAt: toIso(row.sentAt) };
}

export async function toOperations(
  db: Db,
  rows: Tables["operations"][],
  targetLimit: number,
): Promise<Operation[]> {
  if (rows.length === 0) return [];
  const ofThese = db.selectFrom("operationTargets").where(
    "operationId",
    "in",
    rows.map(({ id }) => id),
  );
  const tallies = await ofThese
    .select(({ fn }) => ["operationId", "outcome", fn.countAll<number>().as("count")])
    .groupBy(["operationId", "outcome"])
    .execute();
  const targets = await ofThese
    .selectAll()
    .where("position", "<", targetLimit)
    .orderBy("position")
    .execute();

  return rows.map((row) => {
    const counts = {
      pending: 0,
      sending: 0,
      sent: 0,
      confirmed: 0,
      failed: 0,
      unknown: 0,
      cancelled: 0,
    };
    for (const tally of tallies)
      if (tally.operationId === row.id) counts[tally.outcome] = tally.count;
    return {
      ...deed.parse({ kind: row.kind, options: fromJson(z.unknown(), row.options) }),
      id: row.id,
      title: row.title,
      state: row.state,
      reason: row.reason,
      account: row.account || null,
      accounts: fromJson(z.array(z.string()), row.accounts),
      requestedBy: row.requestedBy,
      requestedAt: toIso(row.requestedAt),
      approvalReason: row.approvalReason,
      approvedBy: row.approvedBy,
      startedAt: toIso(row.startedAt),
      endedBy: row.endedBy,
      endedAt: toIso(row.endedAt),
      note: row.note,
      retryOf: row.retryOf,
      retriedAs: row.retriedAs,
      targetCount: Object.values(counts).reduce((sum, count) => sum + count),
      counts,
      targets: targets.filter(({ operationId }) => operationId === row.id).map(toTarget),
    };
  });
}

const time = ["requestedAt", "number"] as const;

export const operationSource = listSource({
  list: operationList,
  table: "operations",
  fields: {
    state: { column: "state" },
    kind: { column: "kind" },
    by: { column: "requestedByKey", label: "requestedBy" },
    id: { column: "id" },
    target: { terms: "operationTerms" },
    after: { column: "requestedAt" },
    before: { column: "requestedAt" },
  },
  sorts: {
    requestedAt: [time],
    state: [["state", "string"], time],
    requestedBy: [["requestedByKey", "string"], time],
  },
  visible: visibleOperations,
  toItems: (rows, db) => toOperations(db, rows, TARGETS_IN_A_LIST),
});
