import { sql, type RawBuilder } from "kysely";
import type { Outcome } from "@/lib/model/operation";
import type { Step } from "@/lib/model/operation-steps";
import { inBatches } from "./columns";
import type { Db } from "./engines";
import type { Tables } from "./tables";

export type Target = Tables["operationTargets"];
export type TargetChange = Pick<Target, "outcome"> &
  Partial<Pick<Target, "detail" | "actionId" | "taskId" | "sentAt">>;

export function targetsWith(db: Db, operationId: string, outcomes: Outcome[]): Promise<Target[]> {
  return db
    .selectFrom("operationTargets")
    .selectAll()
    .where("operationId", "=", operationId)
    .where("outcome", "in", outcomes)
    .orderBy("position")
    .execute();
}

/** Changes all the targets that have one outcome, and answers how many there were. */
export async function changeAll(
  db: Db,
  operationId: string,
  from: Outcome,
  change: TargetChange,
): Promise<number> {
  const { numUpdatedRows } = await db
    .updateTable("operationTargets")
    .set(change)
    .where((where) => where.and({ operationId, outcome: from }))
    .executeTakeFirst();
  return Number(numUpdatedRows);
}

export async function changeTargets(
  db: Db,
  targets: readonly Target[],
  change: TargetChange,
): Promise<void> {
  for (const batch of inBatches(targets)) {
    await db
      .updateTable("operationTargets")
      .set(change)
      .where("operationId", "=", batch[0]?.operationId ?? "")
      .where(
        "position",
        "in",
        batch.map(({ position }) => position),
      )
      .execute();
  }
}

/** Fails what is still pending, keeping the reason that the last attempt gave. */
export async function failPending(db: Db, operationId: string, reason: string): Promise<void> {
  await db
    .updateTable("operationTargets")
    .set({ outcome: "failed", detail: sql`${reason} || coalesce(' ' || detail, '')` })
    .where((where) => where.and({ operationId, outcome: "pending" }))
    .execute();
}

const sameSubject = sql`from "operationTargets" as other
  join operations on operations.id = other."operationId"
  where other.account = mine.account and other.subject = mine.subject`;

/** Counts the operations on a target's subject that were requested later and have started. */
function newerOnSubject(operationId: string): RawBuilder<number> {
  return sql`(select count(*) ${sameSubject}
    and operations."startedAt" is not null and other.outcome not in ('cancelled', 'failed')
    and operations."requestedAt" > (select "requestedAt" from operations where id = ${operationId}))`;
}

export async function supersededTargets(
  db: Db,
  operationId: string,
  account: string,
): Promise<Set<string>> {
  const rows = await db
    .selectFrom("operationTargets as mine")
    .select("id")
    .where((where) => where.and({ operationId, account }))
    .where(newerOnSubject(operationId), ">", 0)
    .execute();
  return new Set(rows.map(({ id }) => id));
}

/**
 * The next targets of a step to send in an account. One whose subject is in another operation's
 * call waits, so that two opposite commands cannot overtake each other on the way.
 */
export async function nextPending(
  db: Db,
  operationId: string,
  { from, to }: Step,
  account: string,
  limit: number,
): Promise<(Target & { superseded: boolean })[]> {
  const rows = await db
    .selectFrom("operationTargets as mine")
    .selectAll()
    .select(newerOnSubject(operationId).as("newer"))
    .where((where) => where.and({ operationId, outcome: "pending", account }))
    .where((where) => where.between("position", from, to - 1))
    .where(sql<boolean>`not exists (select 1 ${sameSubject} and other.outcome = 'sending')`)
    .orderBy("position")
    .limit(limit)
    .execute();
  return rows.map(({ newer, ...target }) => ({ ...target, superseded: newer > 0 }));
}

/** The upstream knows only the access ID. This tells who asked for an action in Parapet. */
export async function requestersOf(
  db: Db,
  actionIds: string[],
): Promise<(account: string, actionId: string) => string | undefined> {
  const query = db
    .selectFrom("operationTargets as target")
    .innerJoin("operations", "operations.id", "target.operationId")
    .select(["target.account", "target.actionId", "operations.requestedBy"]);
  const rows =
    actionIds.length > 0 ? await query.where("target.actionId", "in", actionIds).execute() : [];
  return (account, actionId) =>
    rows.find((row) => row.account === account && row.actionId === actionId)?.requestedBy;
}
