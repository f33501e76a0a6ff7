// What a rule did, and whether it still stands.
import { sql } from "kysely";
import { rowsByIds, withinScope } from "@/lib/db/engine/columns";
import type { Db } from "@/lib/db/engine/database";
import type { RecordKey } from "@/lib/model/lists/list";
import type { AccountScope } from "@/lib/model/people/people";
import { BY_RULE } from "@/lib/model/rules/rule-ref";
import { hitOutcome, type HitRow } from "./hits";

export interface Period {
  ruleId: string;
  scope: AccountScope;
  from: number;
  to: number;
}

export interface Done extends RecordKey {
  label: string;
  at: number;
  revision?: number;
  stands: boolean;
}

/** Newest first. A close whose call got no response counts if the incident shows it. */
export async function closedByRule(db: Db, { ruleId, scope, from, to }: Period): Promise<Done[]> {
  const rows = await db
    .selectFrom("ruleHits")
    .innerJoin("incidents", (join) =>
      join
        .onRef("incidents.account", "=", "ruleHits.account")
        .onRef("incidents.id", "=", "ruleHits.id"),
    )
    .select([
      "ruleHits.account",
      "ruleHits.id",
      "ruleHits.summary",
      "host",
      "at",
      "revision",
      "closedByKey",
      hitOutcome.as("outcome"),
    ])
    .where((where) => where.and({ ruleId, action: "close" }))
    .where((where) => where.between("at", from, to))
    .where("operationId", "is not", null)
    .where(withinScope(scope, "ruleHits.account"))
    .orderBy("at", "desc")
    .execute();
  return rows.flatMap(({ summary, host, closedByKey, outcome, ...row }) => {
    const stands = closedByKey === BY_RULE && outcome !== "skipped";
    const label = host === null ? summary : `${summary} · ${host}`;
    return stands || outcome === "done" ? { ...row, label, stands } : [];
  });
}

/**
 * Newest first, with those that an admin approved. One that someone has isolated again since is
 * theirs, and one whose call got no response counts if the device shows it.
 */
export async function isolatedByRule(db: Db, { ruleId, scope, from, to }: Period): Promise<Done[]> {
  const stands = sql<number>`(select count(*) from isolations where isolations.account = target.account
    and isolations.id = target.id and isolations."operationId" = target."operationId" and "isOver" = 0)`;
  const rows = await db
    .selectFrom("operations")
    .innerJoin("operationTargets as target", "target.operationId", "operations.id")
    .select(["target.account", "target.id", "label", "sentAt", "outcome", stands.as("stands")])
    .where((where) => where.and({ ruleId, kind: "contain" }))
    .where("subject", "is not", null)
    .where((where) => where.between("sentAt", from, to))
    .where(withinScope(scope, "target.account"))
    .orderBy("sentAt", "desc")
    .execute();
  return rows.flatMap(({ sentAt, outcome, stands, ...row }) =>
    stands > 0 || outcome === "confirmed" ? { ...row, at: sentAt ?? from, stands: stands > 0 } : [],
  );
}

export interface RuleClosed {
  hit: HitRow;
  incident: { severity: HitRow["severity"]; revision: number; inOpenCase: boolean };
}

/** The incidents among these, or in these cases, that a rule has closed and nobody has reopened. */
export async function stillClosed(
  db: Db,
  account: string,
  ids: string[],
  caseIds: string[],
): Promise<RuleClosed[]> {
  const caseStatus = sql<string | null>`(select status from cases
    where cases.account = incidents.account and cases.id = incidents."caseId")`;
  const closed = db
    .selectFrom("incidents")
    .select(["id", "severity", "revision", caseStatus.as("caseStatus")])
    .where((where) => where.and({ account, closedByKey: BY_RULE }));
  const rows = [
    ...(ids.length > 0 ? await closed.where("id", "in", ids).execute() : []),
    ...(caseIds.length > 0 ? await closed.where("caseId", "in", caseIds).execute() : []),
  ];
  const incidents = new Map(
    rows.map((row) => [row.id, { ...row, inOpenCase: row.caseStatus === "open" }]),
  );
  const hits = await rowsByIds(db, "ruleHits", account, [...incidents.keys()]);
  return hits.flatMap((hit) => {
    const incident = incidents.get(hit.id);
    const isItsClose = hit.action === "close" && hit.operationId !== null && hit.reopened === 0;
    return incident && isItsClose ? { hit, incident } : [];
  });
}
