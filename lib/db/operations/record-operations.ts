// What has been requested for many records of one account, in a fixed number of queries.
import { sql, type Expression, type SqlBool } from "kysely";
import { keyOf } from "@/lib/db/engine/columns";
import type { Db } from "@/lib/db/engine/database";
import type { Tables } from "@/lib/db/tables";
import type { OperationSpec, Outcome, StepSpec } from "@/lib/model/operations/operation";
import { stepsOf } from "@/lib/model/operations/operation-steps";
import type { AccountScope } from "@/lib/model/people/people";
import type { Period } from "@/lib/model/reports/period";
import { toSpec, visibleOperations } from "./operation-list";
import type { Target } from "./operation-targets";

export interface OperationPart extends Pick<
  Tables["operations"],
  "id" | "state" | "reason" | "requestedBy" | "requestedAt" | "approvedBy"
> {
  spec: OperationSpec;
  /** Whether the scope reaches all its accounts, any of which its reason may name. */
  isVisible: boolean;
  /** Only the targets that were asked for, and only the steps that have some. */
  steps: { spec: StepSpec; targets: Target[] }[];
}

/** Oldest first. */
async function partsWith(
  db: Db,
  scope: AccountScope,
  account: string,
  test: Expression<SqlBool>,
): Promise<OperationPart[]> {
  const matching = db.selectFrom("operationTargets").where("account", "=", account).where(test);
  const byOperation = new Map<string, Target[]>();
  for (const target of await matching.selectAll().orderBy("position").execute()) {
    const known = byOperation.get(target.operationId);
    if (known) known.push(target);
    else byOperation.set(target.operationId, [target]);
  }
  if (byOperation.size === 0) return [];
  const rows = await db
    .selectFrom("operations as listed")
    .select(["id", "state", "reason", "requestedBy", "requestedAt", "approvedBy"])
    .select(["kind", "options"])
    .select(sql<number>`case when ${visibleOperations({ scope })} then 1 else 0 end`.as("visible"))
    .where("id", "in", matching.select("operationId"))
    .orderBy("sequence")
    .execute();
  return rows.flatMap(({ kind, options, visible, ...facts }) => {
    const spec = toSpec({ kind, options });
    const targets = byOperation.get(facts.id);
    if (!targets) return [];
    const steps = stepsOf(spec)
      .map((step) => ({
        spec: step.spec,
        targets: targets.filter(({ position }) => step.from <= position && position < step.to),
      }))
      .filter((step) => step.targets.length > 0);
    return { ...facts, spec, isVisible: visible === 1, steps };
  });
}

/** The targets with one of these outcomes on any of these subjects. See `subjectOf`. */
export async function operationsOnSubjects(
  db: Db,
  account: string,
  subjects: readonly string[],
  outcomes: readonly Outcome[],
): Promise<OperationPart[]> {
  if (subjects.length === 0) return [];
  const test = sql<SqlBool>`subject in (${sql.join(subjects)}) and outcome in (${sql.join(outcomes)})`;
  return partsWith(db, [account], account, test);
}

function confirmedIn({ from, to }: Period): Expression<SqlBool> {
  // The literal 0 is the condition of the index by account and time.
  return sql`"sentAt" > 0 and "sentAt" between ${from} and ${to - 1} and outcome = 'confirmed'`;
}

/** The confirmed targets that were sent in a period to isolate or block, or to undo that. */
export function confirmedResponses(
  db: Db,
  account: string,
  period: Period,
): Promise<OperationPart[]> {
  const test = sql<SqlBool>`${confirmedIn(period)} and (subject like 'isolation:%' or subject like 'block:%')`;
  return partsWith(db, [account], account, test);
}

/** Counted here, because a weekly scan of a large account leaves a million targets in a year. */
export async function countScannedDevices(
  db: Db,
  account: string,
  period: Period,
): Promise<number> {
  const { count } = await db
    .selectFrom("operationTargets")
    .select(({ fn }) => fn.count<number>("id").distinct().as("count"))
    .where("account", "=", account)
    .where(confirmedIn(period))
    .where("taskId", "is not", null)
    .executeTakeFirstOrThrow();
  return count;
}

interface Records {
  /** Of incidents and devices. */
  ids: readonly string[];
  /** For what an account-wide action changes, such as the block of an address. */
  subjects: readonly string[];
  /** In which they were requested. */
  period: { from: number; to: number };
  /** Of operations. The newest are kept. */
  limit: number;
}

export async function operationsOnRecords(
  db: Db,
  scope: AccountScope,
  account: string,
  { ids, subjects, period, limit }: Records,
): Promise<OperationPart[]> {
  if (ids.length === 0) return [];
  const onSubject = subjects.length > 0 ? sql`subject in (${sql.join(subjects)})` : sql`false`;
  const newest = sql`select id from operations 
    where "requestedAt" + 0 between ${period.from} and ${period.to} and id in (
      select term.id from "operationTerms" as term
      where term.field = 'target' and term.value in (${sql.join(ids.map(keyOf))})
        and term.account in (${account}, '')
      union select "operationId" from "operationTargets" where account = ${account} and ${onSubject})
    order by sequence + 0 desc limit ${limit}`;
  const test = sql<SqlBool>`"operationId" in (${newest}) and (id in (${sql.join(ids)}) or ${onSubject})`;
  return partsWith(db, scope, account, test);
}

export type LastScan = Pick<Target, "operationId" | "position" | "scanDetections"> & {
  taskId: string;
  sentAt: number;
};

/** By device, the last scan that Parapet started on it. */
export async function lastScans(
  db: Db,
  account: string,
  deviceIds: readonly string[],
  since: number,
): Promise<Map<string, LastScan>> {
  if (deviceIds.length === 0) return new Map();
  const rows = await db
    .selectFrom("operationTargets")
    .select(["id", "operationId", "position", "scanDetections", "taskId", "sentAt"])
    .where("account", "=", account)
    .where("id", "in", deviceIds)
    .where("taskId", "is not", null)
    .where("sentAt", ">=", since)
    .orderBy("sentAt")
    .$narrowType<{ taskId: string; sentAt: number }>()
    .execute();
  return new Map(rows.map(({ id, ...scan }) => [id, scan]));
}

export async function saveScanResults(db: Db, scans: readonly LastScan[]): Promise<void> {
  const alike = new Map<string, LastScan & { positions: number[] }>();
  for (const scan of scans) {
    const key = `${scan.operationId} ${String(scan.scanDetections)}`;
    const group = alike.get(key) ?? { ...scan, positions: [] };
    group.positions.push(scan.position);
    alike.set(key, group);
  }
  for (const { operationId, scanDetections, positions } of alike.values()) {
    await db
      .updateTable("operationTargets")
      .set({ scanDetections })
      .where("operationId", "=", operationId)
      .where("position", "in", positions)
      .execute();
  }
}
