import { keyOf } from "@/lib/db/engine/columns";
import type { Db } from "@/lib/db/engine/database";
import type { Tables } from "@/lib/db/tables";

export type AttemptRow = Tables["mfaAttempts"];

/** A user of the MFA service, by the name that the service itself gives them. */
export interface MfaUser {
  account: string;
  username: string;
}

export async function insertMfaAttempt(db: Db, row: Omit<AttemptRow, "userKey">): Promise<void> {
  await db
    .insertInto("mfaAttempts")
    .values({ ...row, userKey: keyOf(row.username) })
    .execute();
}

export function findMfaAttempt(db: Db, id: string): Promise<AttemptRow | undefined> {
  return db.selectFrom("mfaAttempts").selectAll().where("id", "=", id).executeTakeFirst();
}

export function findTransaction(
  db: Db,
  match: { account: string; transactionId: string; by: string },
): Promise<AttemptRow | undefined> {
  return db
    .selectFrom("mfaAttempts")
    .selectAll()
    .where((where) => where.and(match))
    .orderBy("at", "desc")
    .executeTakeFirst();
}

export async function updateMfaAttempt(
  db: Db,
  id: string,
  change: Partial<AttemptRow>,
): Promise<void> {
  await db.updateTable("mfaAttempts").set(change).where("id", "=", id).execute();
}

/** Newest first. */
export function mfaAttemptsOf(
  db: Db,
  { account, username }: MfaUser,
  since: number,
): Promise<AttemptRow[]> {
  return db
    .selectFrom("mfaAttempts")
    .selectAll()
    .where((where) => where.and({ account, userKey: keyOf(username) }))
    .where("at", ">=", since)
    .orderBy("at", "desc")
    .execute();
}
