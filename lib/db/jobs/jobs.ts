import { sql, type Expression, type SqlBool } from "kysely";
import { inBatches } from "@/lib/db/engine/columns";
import { skipLocked, type Db, type Transaction } from "@/lib/db/engine/database";
import { CLOCK_SKEW, isInFuture } from "@/lib/model/time/time";

export interface JobKey {
  kind: string;
  /** What it works on, such as an account. There is one job for a kind and a subject. */
  subject: string;
}

export interface ClaimedJob extends JobKey {
  claim: string;
}

function earlierOf(time: number): Expression<number> {
  return sql`case when jobs."dueAt" < ${time} then jobs."dueAt" else ${time} end`;
}

/** Due and free, or left behind by a server that stopped renewing its claim. */
function claimable(now: number): Expression<SqlBool> {
  return sql`((claim is null and "dueAt" <= ${now}) or "claimedUntil" < ${now})`;
}

/**
 * Skips locked rows, so that a slow transaction or a dead server cannot block a runner's other
 * jobs.
 */
function withoutWaiting(db: Db, condition: Expression<SqlBool>): Expression<SqlBool> {
  return sql`(kind, subject) in (select kind, subject from jobs where ${condition} ${skipLocked(db)})`;
}

/** Has a job run no later than `dueAt`. One that is running now will run once more. */
export function scheduleJob(db: Db, job: JobKey, dueAt: number): Promise<void> {
  return scheduleJobs(db, [job], dueAt);
}

export async function scheduleJobs(db: Db, jobs: readonly JobKey[], dueAt: number): Promise<void> {
  for (const batch of inBatches(jobs)) {
    await db
      .insertInto("jobs")
      .values(batch.map(({ kind, subject }) => ({ kind, subject, dueAt })))
      .onConflict((conflict) =>
        conflict.columns(["kind", "subject"]).doUpdateSet({ dueAt: earlierOf(dueAt) }),
      )
      .execute();
  }
}

export async function deleteJobs(
  db: Db,
  kinds: readonly string[],
  subjects: readonly string[],
): Promise<void> {
  for (const batch of inBatches(subjects)) {
    await db.deleteFrom("jobs").where("kind", "in", kinds).where("subject", "in", batch).execute();
  }
}

/** For a kind whose subjects are accounts. */
export async function accountsWithJob(db: Db, kind: string): Promise<string[]> {
  const rows = await db.selectFrom("jobs").select("subject").where("kind", "=", kind).execute();
  return rows.map(({ subject }) => subject);
}

export function claimableJobs(db: Db, now: number): Promise<JobKey[]> {
  return db
    .selectFrom("jobs")
    .select(["kind", "subject"])
    .where(claimable(now))
    .orderBy(sql`coalesce("dueAt", 0)`)
    .execute();
}

/** False if another server claimed it first. */
export async function claimJob(
  db: Db,
  job: ClaimedJob,
  now: number,
  until: number,
): Promise<boolean> {
  const { kind, subject, claim } = job;
  const { numUpdatedRows } = await db
    .updateTable("jobs")
    .set({ claim, claimedUntil: until, dueAt: null, startedAt: now })
    .where((where) => withoutWaiting(db, where.and({ kind, subject }).and(claimable(now))))
    .executeTakeFirst();
  return numUpdatedRows > 0;
}

/** False if the claim is lost. Otherwise its row stays locked until the transaction ends. */
export async function holdClaim(
  trx: Transaction,
  { claim }: ClaimedJob,
  until: number,
): Promise<boolean> {
  const { numUpdatedRows } = await trx
    .updateTable("jobs")
    .set({ claimedUntil: until })
    .where("claim", "=", claim)
    .executeTakeFirst();
  return numUpdatedRows > 0;
}

/** Returns those claims that are still held. */
export async function renewClaims(db: Db, claims: string[], until: number): Promise<string[]> {
  await db
    .updateTable("jobs")
    .set({ claimedUntil: until })
    .where((where) => withoutWaiting(db, where("claim", "in", claims)))
    .execute();
  const rows = await db.selectFrom("jobs").select("claim").where("claim", "in", claims).execute();
  return rows.flatMap(({ claim }) => claim ?? []);
}

/**
 * Recovers from the clock being set back: jobs scheduled by the old clock become due, and claims
 * are shortened to `claimsUntil`. False if there is no sign that it was set back.
 */
export async function rewindJobs(db: Db, now: number, claimsUntil: number): Promise<boolean> {
  const { lastStart, lastClaim } = await db
    .selectFrom("jobs")
    .select(({ fn }) => [
      fn.max<number | null>("startedAt").filterWhere("claim", "is", null).as("lastStart"),
      fn.max<number | null>("claimedUntil").as("lastClaim"),
    ])
    .executeTakeFirstOrThrow();
  if (isInFuture(lastClaim ?? 0, claimsUntil)) {
    await db
      .updateTable("jobs")
      .set({ claimedUntil: claimsUntil })
      .where(withoutWaiting(db, sql`"claimedUntil" > ${claimsUntil}`))
      .execute();
  }
  if (lastStart === null || !isInFuture(lastStart, now)) return false;
  const ranAhead = sql`"startedAt" > ${now + CLOCK_SKEW}`;
  const awaitedFirstRun = sql`"startedAt" is null and "dueAt" <= ${lastStart + CLOCK_SKEW}`;
  await db
    .updateTable("jobs")
    .set({ dueAt: earlierOf(now), startedAt: now })
    .where(withoutWaiting(db, sql`claim is null and (${ranAhead} or (${awaitedFirstRun}))`))
    .execute();
  return true;
}

/** With no next run, and none asked for meanwhile, the job is deleted. */
export async function releaseJob(
  db: Db,
  { claim }: ClaimedJob,
  nextAt: number | null,
): Promise<void> {
  if (nextAt === null) {
    await db.deleteFrom("jobs").where("claim", "=", claim).where("dueAt", "is", null).execute();
  }
  await db
    .updateTable("jobs")
    .set({ claim: null, claimedUntil: null, ...(nextAt !== null && { dueAt: earlierOf(nextAt) }) })
    .where("claim", "=", claim)
    .execute();
}
