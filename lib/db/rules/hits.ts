import { sql, type RawBuilder } from "kysely";
import { z } from "zod";
import { appendActivity } from "@/lib/db/activity/activity";
import { upsert } from "@/lib/db/engine/bulk-writes";
import { fromJson, keyOf, readInBatches, rowsByIds, withinScope } from "@/lib/db/engine/columns";
import type { Db, Transaction } from "@/lib/db/engine/database";
import { listSource, type ListSource } from "@/lib/db/lists/source";
import type { Target } from "@/lib/db/operations/operation-targets";
import type { Tables } from "@/lib/db/tables";
import type { Incident } from "@/lib/model/incidents/incident";
import type { RecordKey } from "@/lib/model/lists/list";
import type { Outcome } from "@/lib/model/operations/operation";
import type { AccountScope } from "@/lib/model/people/people";
import type { Hit, HitOutcome } from "@/lib/model/rules/hit";
import { hitList } from "@/lib/model/rules/rule-lists";
import { searchText } from "@/lib/model/search/fold";
import { DAY, toIso } from "@/lib/model/time/time";
import { noteRuleProgress } from "./rules";

export type HitRow = Tables["ruleHits"];

export interface NewHit extends Pick<HitRow, "ruleId" | "action" | "decided" | "guard" | "reason"> {
  incident: Incident;
  target?: { operationId: string; position: number } | undefined;
  wouldIsolate?: string[];
}

export function hitsOn(db: Db, account: string, incidentIds: readonly string[]): Promise<HitRow[]> {
  return rowsByIds(db, "ruleHits", account, incidentIds);
}

/** Replaces a rule's earlier hit on the same incident. */
export async function saveHits(
  trx: Transaction,
  account: string,
  hits: readonly NewHit[],
  at: number,
): Promise<void> {
  if (hits.length === 0) return;
  const rows = hits.map(
    ({ incident: { id, summary, severity, hosts }, target, wouldIsolate = [], ...hit }) => ({
      ...hit,
      account,
      id,
      idKey: keyOf(id),
      at,
      summary,
      severity,
      host: hosts[0] ?? null,
      operationId: target?.operationId ?? null,
      position: target?.position ?? null,
      wouldIsolate: wouldIsolate.length > 0 ? JSON.stringify(wouldIsolate) : null,
      reopened: 0 as const,
      searchText: searchText([id, summary, hit.reason, ...hosts]),
    }),
  );
  await upsert(trx, "ruleHits", rows, {
    key: ["account", "id", '"ruleId"'],
    insertOnly: ["ruleId"],
  });
  await noteRuleProgress(trx, account);
  appendActivity(
    trx,
    rows.map(({ ruleId, id }) => ({
      account,
      subjectType: "rule",
      subjectId: ruleId,
      kind: "rule.hit",
      time: at,
      by: { kind: "rule", id: ruleId },
      backfill: false,
      facts: { incident: id },
    })),
  );
}

export async function markReopened(
  trx: Transaction,
  ruleId: string,
  account: string,
  ids: string[],
): Promise<void> {
  await trx
    .updateTable("ruleHits")
    .set({ reopened: 1 })
    .where((where) => where.and({ account, ruleId }))
    .where("id", "in", ids)
    .execute();
}

/** A hit follows one of its incident's devices. If the isolation of another failed, it follows that. */
export async function followFailedTarget(
  trx: Transaction,
  { operationId, account, id, position }: Target,
): Promise<void> {
  const onDevice = trx
    .selectFrom("incidentTerms")
    .select("id")
    .where((where) => where.and({ account, field: "device", value: keyOf(id) }));
  await trx
    .updateTable("ruleHits")
    .set({ position })
    .where((where) => where.and({ account, operationId }))
    .where("id", "in", onDevice)
    .execute();
}

/** The devices that an observing rule would have isolated since then. */
export async function observedIsolations(
  db: Db,
  ruleId: string,
  since: number,
): Promise<RecordKey[]> {
  const rows = await db
    .selectFrom("ruleHits")
    .select(["account", "wouldIsolate"])
    .where("ruleId", "=", ruleId)
    .where("at", ">", since)
    .where("wouldIsolate", "is not", null)
    .execute();
  return rows.flatMap(({ account, wouldIsolate }) =>
    fromJson(z.array(z.string()), wouldIsolate ?? "[]").map((id) => ({ account, id })),
  );
}

/** `day` counts from the epoch. */
export function hitsByDay(
  db: Db,
  scope: AccountScope,
  ruleIds: readonly string[],
  firstDay: number,
): Promise<{ ruleId: string; day: number; count: number }[]> {
  return readInBatches(ruleIds, (batch) =>
    db
      .selectFrom("ruleHits")
      .select(({ fn }) => [
        "ruleId",
        sql<number>`at / ${sql.lit(DAY)}`.as("day"),
        fn.countAll<number>().as("count"),
      ])
      .where("ruleId", "in", batch)
      .where("at", ">=", firstDay * DAY)
      .where(withinScope(scope))
      .groupBy(["ruleId", "day"]),
  );
}

export async function lastHitTimes(
  db: Db,
  scope: AccountScope,
  ruleIds: readonly string[],
): Promise<Map<string, number | null>> {
  const last = sql<number | null>`(select at from "ruleHits"
    where "ruleId" = rules.id and ${withinScope(scope, "ruleHits.account")} order by at desc limit 1)`;
  const rows = await readInBatches(ruleIds, (batch) =>
    db
      .selectFrom("rules")
      .select(["id", last.as("at")])
      .where("id", "in", batch),
  );
  return new Map(rows.map(({ id, at }) => [id, at]));
}

/** Deletes some of the hits from before that time. False once none is left. */
export async function pruneHits(db: Db, before: number): Promise<boolean> {
  const { numAffectedRows } = await sql`delete from "ruleHits" where (account, id, "ruleId") in (
    select hit.account, hit.id, "ruleId" from rules cross join "ruleHits" as hit
    where "ruleId" = rules.id and at < ${before} limit 500)`.execute(db);
  return Boolean(numAffectedRows);
}

const outcomeOfTarget: Record<Outcome, HitOutcome> = {
  pending: "waiting",
  sending: "waiting",
  sent: "done",
  confirmed: "done",
  superseded: "done",
  failed: "failed",
  unknown: "failed",
  cancelled: "skipped",
};

function ofTarget<Value>(value: RawBuilder<unknown>): RawBuilder<Value> {
  return sql`(select ${value} from "operationTargets" as target
    where target."operationId" = "ruleHits"."operationId" and target.position = "ruleHits".position)`;
}

const cases = Object.entries(outcomeOfTarget).map(
  ([from, to]) => sql`when ${sql.lit(from)} then ${sql.lit(to)}`,
);

/** Read from the operation, so that a hit never says more than its receipt does. */
export const hitOutcome = sql<HitOutcome>`coalesce(${ofTarget(sql`case target.outcome ${sql.join(cases, sql` `)} end`)}, decided)`;

const detail = ofTarget<string | null>(
  sql`coalesce(target.detail, (select note from operations where id = target."operationId"))`,
);

const isUnconfirmed = ofTarget<number | null>(
  sql`case when target.outcome = 'sent' then 1 else 0 end`,
);

interface Receipt {
  outcome: HitOutcome;
  detail: string | null;
  isUnconfirmed: number | null;
}

function reasonOf(hit: HitRow & Receipt): string {
  if (hit.operationId === null) return hit.reason;
  if (hit.outcome === "waiting")
    return hit.guard === null ? (hit.detail ?? "It is being sent.") : hit.reason;
  if (hit.outcome !== "done") return hit.detail ?? "Its operation was rejected or cancelled.";
  // An offline device has been told, and is not isolated yet.
  if (hit.isUnconfirmed && hit.detail !== null) return `Sent. ${hit.detail}`;
  if (hit.reopened) return "It was closed, and Parapet reopened it when it became more serious.";
  return hit.guard === null ? hit.reason : "An admin approved its containment.";
}

const source = listSource({
  list: hitList,
  table: "ruleHits",
  derived: () => ({ outcome: hitOutcome, detail, isUnconfirmed }),
  fields: {
    outcome: { column: "outcome" },
    severity: { column: "severity" },
    id: { column: "idKey" },
    after: { column: "at" },
    before: { column: "at" },
  },
  sorts: { timestamp: [["at", "number"]] },
  toItems: (rows) =>
    rows.map((row): Hit => {
      const { account, id, summary, severity, host, outcome, guard } = row;
      const matched = { account, id, timestamp: toIso(row.at), summary, severity, host };
      return { ...matched, outcome, guard, reason: reasonOf(row), operation: row.operationId };
    }),
});

export function hitSource(ruleId: string): ListSource<Hit> {
  return {
    ...source,
    visible: ({ scope, only }) =>
      sql`"ruleId" = ${ruleId} and ${withinScope(only === undefined ? scope : [only])}`,
  };
}
