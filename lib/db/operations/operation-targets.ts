import { sql, type Expression, type RawBuilder, type SqlBool } from "kysely";
import { inBatches } from "@/lib/db/engine/columns";
import type { Db } from "@/lib/db/engine/database";
import type { Tables } from "@/lib/db/tables";
import type { ActionPlan } from "@/lib/model/actions/action-plan";
import type { Outcome } from "@/lib/model/operations/operation";
import type { Step } from "@/lib/model/operations/operation-steps";

export type Target = Tables["operationTargets"];
export type TargetChange = Pick<Target, "outcome"> &
  Partial<
    Pick<
      Target,
      "detail" | "actionId" | "taskId" | "sentAt" | "stateBefore" | "unchangedAt" | "retriedAs"
    >
  >;

export function targetsWith(db: Db, operationId: string, outcomes: Outcome[]): Promise<Target[]> {
  return db
    .selectFrom("operationTargets")
    .selectAll()
    .where("operationId", "=", operationId)
    .where("outcome", "in", outcomes)
    .orderBy("position")
    .execute();
}

/** Whether the vendor has accepted any target besides those at these positions. */
export async function hasOtherAccepted(
  db: Db,
  operationId: string,
  positions: readonly number[],
): Promise<boolean> {
  const rows = await db
    .selectFrom("operationTargets")
    .select("position")
    .where("operationId", "=", operationId)
    .where("outcome", "in", ["sent", "confirmed"])
    .limit(positions.length + 1)
    .execute();
  return rows.some(({ position }) => !positions.includes(position));
}

/** Changes all the targets that have one outcome, and returns how many there were. */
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
  change: Partial<TargetChange>,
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

/** The targets of one step of an operation, in one account. */
export interface TargetGroup {
  operationId: string;
  step: Step;
  account: string;
}

function inGroup({ operationId, step, account }: TargetGroup): Expression<SqlBool> {
  return sql`("operationId" = ${operationId} and account = ${account}
    and position between ${step.from} and ${step.to - 1})`;
}

export function pendingIn(db: Db, group: TargetGroup): Promise<Target[]> {
  return db
    .selectFrom("operationTargets")
    .selectAll()
    .where(inGroup(group))
    .where("outcome", "=", "pending")
    .orderBy("position")
    .execute();
}

/** Records on the pending targets why they are waiting. Returns whether that changed anything. */
export async function explainWait(db: Db, group: TargetGroup, detail: string): Promise<boolean> {
  const { numUpdatedRows } = await db
    .updateTable("operationTargets")
    .set({ detail })
    .where(inGroup(group))
    .where("outcome", "=", "pending")
    .where(sql<SqlBool>`coalesce(detail, '') <> ${detail}`)
    .executeTakeFirst();
  return numUpdatedRows > 0;
}

/** The targets whose calls got no response, since the last call that did. */
export async function unansweredIn(
  db: Db,
  group: TargetGroup,
): Promise<{ count: number; lastSentAt: number }> {
  const lastAnswered = sql<number>`(select coalesce(max("sentAt"), 0) from "operationTargets"
    where ${inGroup(group)} and outcome in ('sent', 'confirmed', 'failed'))`;
  const { count, lastSentAt } = await db
    .selectFrom("operationTargets")
    .select(({ fn }) => [
      fn.countAll<number>().as("count"),
      fn.max<number | null>("sentAt").as("lastSentAt"),
    ])
    .where(inGroup(group))
    .where("outcome", "=", "unknown")
    .where("sentAt", ">", lastAnswered)
    .executeTakeFirstOrThrow();
  return { count, lastSentAt: lastSentAt ?? 0 };
}

const sameSubject = sql`from "operationTargets" as other
  join operations on operations.id = other."operationId"
  where other.account = mine.account and other.subject = mine.subject`;

function sequenceOf(operationId: string): RawBuilder<number> {
  return sql`(select sequence from operations where id = ${operationId})`;
}

/** Above 0 if a newer request has changed a target's subject, or has started and is about to. */
function newerOnSubject(operationId: string): RawBuilder<number> {
  return sql`(mine."isSuperseded" + (select count(*) ${sameSubject}
    and operations."startedAt" is not null and other.outcome not in ('cancelled', 'failed')
    and operations.sequence > ${sequenceOf(operationId)}))`;
}

/**
 * Ends the open targets on these subjects: those of operations older than `newerId`, or else all.
 * One whose call is in progress is only marked, and ends when that returns. Returns how many there
 * were.
 */
export async function supersedeTargets(
  db: Db,
  account: string,
  subjects: readonly string[],
  { detail, newerId }: { detail: string; newerId?: string },
): Promise<number> {
  const isOlder: Expression<SqlBool> =
    newerId === undefined
      ? sql`true`
      : sql`(select sequence from operations where id = "operationId") < ${sequenceOf(newerId)}`;
  let count = 0;
  for (const batch of inBatches(subjects)) {
    const { numUpdatedRows } = await db
      .updateTable("operationTargets")
      .set({
        isSuperseded: 1,
        unchangedAt: null,
        outcome: sql`case when outcome = 'pending' then 'cancelled'
          when outcome in ('sent', 'unknown') then 'superseded' else outcome end`,
        detail: sql`case when outcome = 'failed' then detail else ${detail} end`,
      })
      .where((where) => where.and({ account, isSuperseded: 0 }))
      .where("subject", "in", batch)
      .where("outcome", "in", ["pending", "sending", "sent", "unknown", "failed"])
      .where(isOlder)
      .executeTakeFirst();
    count += Number(numUpdatedRows);
  }
  return count;
}

/** These targets of one operation as they are now, by position. */
export async function currentTargets(
  db: Db,
  targets: readonly Target[],
): Promise<Map<number, Target & { otherCalls: number }>> {
  const found = new Map<number, Target & { otherCalls: number }>();
  const otherCalls = sql<number>`(select count(*) ${sameSubject}
    and other.outcome = 'sending' and other."operationId" <> mine."operationId")`;
  for (const batch of inBatches(targets)) {
    const rows = await db
      .selectFrom("operationTargets as mine")
      .selectAll()
      .select(otherCalls.as("otherCalls"))
      .where("operationId", "=", batch[0]?.operationId ?? "")
      .where(
        "position",
        "in",
        batch.map(({ position }) => position),
      )
      .execute();
    for (const row of rows) found.set(row.position, row);
  }
  return found;
}

/** The positions of the targets whose subjects something newer has changed, or is about to. */
export async function supersededPositions(db: Db, operationId: string): Promise<Set<number>> {
  const rows = await db
    .selectFrom("operationTargets as mine")
    .select("position")
    .where("operationId", "=", operationId)
    .where(newerOnSubject(operationId), ">", 0)
    .execute();
  return new Set(rows.map(({ position }) => position));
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
 * The next targets of a step to send in an account. A target waits while another operation has a
 * call in flight for its subject, so that opposite commands cannot arrive out of order.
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

/** How many other calls of this command on the same thing, around that time, have no action yet. */
export async function countCompetingCalls(
  db: Db,
  { operationId, account, label, sentAt }: Target,
  { command, incidentId }: ActionPlan,
  within: number,
): Promise<number> {
  const { count } = await db
    .selectFrom("operationTargets as target")
    .innerJoin("operations", "operations.id", "target.operationId")
    .select(({ fn }) => fn.countAll<number>().as("count"))
    .where("target.actionId", "is", null)
    .where("target.account", "=", account)
    .where("target.id", "in", incidentId === null ? [account, label] : [incidentId])
    .where("target.label", "=", label)
    .where("target.operationId", "<>", operationId)
    .where("target.outcome", "in", ["sending", "sent", "unknown", "superseded"])
    .where((where) => where.between("sentAt", (sentAt ?? 0) - within, (sentAt ?? 0) + within))
    .where((where) => {
      const named = where("operations.options", "like", `%"command":${JSON.stringify(command)}%`);
      return command === "blockAddress" ? named.or("operations.kind", "=", "block") : named;
    })
    .executeTakeFirstOrThrow();
  return count;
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
