import { sql, type Expression, type SqlBool } from "kysely";
import { z } from "zod";
import { findCase, toCase } from "@/lib/db/cases/cases";
import { fromJson, withinScope } from "@/lib/db/engine/columns";
import type { Db } from "@/lib/db/engine/database";
import { findIncident } from "@/lib/db/incidents/incidents";
import { listSource, type CoveredAccounts } from "@/lib/db/lists/source";
import { ruleRefs } from "@/lib/db/rules/rules";
import type { Tables } from "@/lib/db/tables";
import {
  spec,
  noOutcomes,
  type OperationSpec,
  type Operation,
  type OperationTarget,
} from "@/lib/model/operations/operation";
import { operationList } from "@/lib/model/operations/operation-list";
import { stepAt, stepsOf } from "@/lib/model/operations/operation-steps";
import type { AccountScope } from "@/lib/model/people/people";
import { toIso } from "@/lib/model/time/time";

const TARGETS_IN_A_LIST = 20;

/** An operation's reason may mention any of its accounts, so a person needs access to them all. */
export function visibleOperations({ scope, only }: CoveredAccounts): Expression<SqlBool> {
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

export function toSpec({
  kind,
  options,
}: Pick<Tables["operations"], "kind" | "options">): OperationSpec {
  return spec.parse({ kind, options: fromJson(z.unknown(), options) });
}

function toTarget(
  row: Tables["operationTargets"],
  step: number,
  liveRetries: readonly string[],
): OperationTarget {
  const { account, id, label, outcome, detail, actionId, taskId, unchangedAt } = row;
  const isUndone = outcome === "failed" || (outcome === "unknown" && unchangedAt !== null);
  return {
    account,
    id,
    label,
    step,
    outcome,
    detail,
    actionId,
    taskId,
    sentAt: toIso(row.sentAt),
    unchangedAt: toIso(unchangedAt),
    retryable: isUndone && !row.isSuperseded && !liveRetries.includes(row.retriedAs ?? ""),
  };
}

/** A retry that was stopped before anything was sent does not count. */
async function liveRetriesOf(db: Db, { id, retriedAs }: Tables["operations"]): Promise<string[]> {
  if (retriedAs === null) return [];
  const rows = await db
    .selectFrom("operations")
    .select("id")
    .where("retryOf", "=", id)
    .where(
      sql<SqlBool>`exists (select 1 from "operationTargets"
        where "operationId" = operations.id and outcome <> 'cancelled')`,
    )
    .execute();
  return rows.map((row) => row.id);
}

async function closedIncidentOf(
  db: Db,
  { state, account }: Tables["operations"],
  what: OperationSpec,
): Promise<Operation["closedIncident"]> {
  if (state !== "awaitingApproval" || (what.kind !== "contain" && what.kind !== "action"))
    return null;
  if (what.kind === "contain" && what.options.case) {
    const row = await findCase(db, {
      account: what.options.incidentAccount,
      id: what.options.case.id,
    });
    return row?.status === "closed" ? { disposition: toCase(row).disposition } : null;
  }
  if (what.kind === "contain" && what.options.moreIncidents) return null;
  const { incidentId: id } = what.options;
  if (id === null) return null;
  const key = { account: what.kind === "contain" ? what.options.incidentAccount : account, id };
  const incident = await findIncident(db, "all", key);
  return incident?.status === "closed" ? { disposition: incident.disposition } : null;
}

/** A step with many targets must not push later steps out of a truncated response. */
async function firstOfLaterSteps(
  db: Db,
  operationId: string,
  what: OperationSpec,
  limit: number,
): Promise<Tables["operationTargets"][]> {
  const crowded = stepsOf(what)
    .map(({ from, to }) => [Math.max(from, limit), Math.min(to, from + limit) - 1] as const)
    .filter(([first, last]) => first <= last);
  if (crowded.length === 0) return [];
  return db
    .selectFrom("operationTargets")
    .selectAll()
    .where("operationId", "=", operationId)
    .where((where) => where.or(crowded.map((range) => where.between("position", ...range))))
    .orderBy("position")
    .execute();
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
  const firstTargets = await ofThese
    .selectAll()
    .where("position", "<", targetLimit)
    .orderBy("position")
    .execute();

  const operations: Operation[] = [];
  for (const row of rows) {
    const what = toSpec(row);
    const targets = [
      ...firstTargets.filter(({ operationId }) => operationId === row.id),
      ...(await firstOfLaterSteps(db, row.id, what, targetLimit)),
    ];
    const liveRetries = await liveRetriesOf(db, row);
    const counts = noOutcomes();
    for (const tally of tallies)
      if (tally.operationId === row.id) counts[tally.outcome] = tally.count;
    operations.push({
      ...what,
      id: row.id,
      title: row.title,
      state: row.state,
      reason: row.reason,
      account: row.account || null,
      accounts: fromJson(z.array(z.string()), row.accounts),
      requestedBy: row.requestedBy,
      rule: row.ruleId === null ? null : { id: row.ruleId, name: null, reason: null },
      revision: row.revision,
      requestedAt: toIso(row.requestedAt),
      approvalReason: row.approvalReason,
      approvedBy: row.approvedBy,
      startedAt: toIso(row.startedAt),
      endedBy: row.endedBy,
      endedAt: toIso(row.endedAt),
      note: row.note,
      retryOf: row.retryOf,
      retriedAs: row.retriedAs,
      closedIncident: await closedIncidentOf(db, row, what),
      targetCount: Object.values(counts).reduce((sum, count) => sum + count),
      counts,
      targets: targets.map((target) =>
        toTarget(target, stepAt(what, target.position), liveRetries),
      ),
    });
  }
  return operations;
}

/** Adds the names and reasons of the rules that this reader may see. */
export async function withRuleNames(
  db: Db,
  reader: AccountScope,
  operations: Operation[],
): Promise<Operation[]> {
  const refOf = await ruleRefs(
    db,
    reader,
    operations.flatMap(({ rule }) => rule?.id ?? []),
  );
  return operations.map((one) => (one.rule ? { ...one, rule: refOf(one.rule.id) } : one));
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
    account: { terms: "operationTerms" },
    target: { terms: "operationTerms" },
    hash: { terms: "operationTerms" },
    address: { terms: "operationTerms" },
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
