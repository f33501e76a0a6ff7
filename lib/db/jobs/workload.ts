// Figures over all accounts, for monitoring.
import type { Db } from "@/lib/db/engine/database";

export async function pingDatabase(db: Db): Promise<void> {
  await db.selectFrom("jobs").select("kind").limit(1).execute();
}

/** Jobs that were due before this time and that no living server has taken. */
export async function countJobsDueBefore(db: Db, time: number): Promise<number> {
  const { count } = await db
    .selectFrom("jobs")
    .select(({ fn }) => fn.countAll<number>().as("count"))
    .where((where) =>
      where.or([
        where.and([where("claim", "is", null), where("dueAt", "<", time)]),
        where("claimedUntil", "<", time),
      ]),
    )
    .executeTakeFirstOrThrow();
  return count;
}

export async function countOperationsIn(
  db: Db,
  state: "awaitingApproval" | "running",
): Promise<number> {
  const { count } = await db
    .selectFrom("operations")
    .select(({ fn }) => fn.countAll<number>().as("count"))
    .where("state", "=", state)
    .executeTakeFirstOrThrow();
  return count;
}

/** The call count of the busiest API key. */
export async function maxCallsOn(db: Db, day: number): Promise<number> {
  const { calls } = await db
    .selectFrom("callCounts")
    .select(({ fn }) => fn.max<number | null>("calls").as("calls"))
    .where("day", "=", day)
    .executeTakeFirstOrThrow();
  return calls ?? 0;
}
