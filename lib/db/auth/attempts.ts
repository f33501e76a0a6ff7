// Rate limits are rows, so that they hold across restarts and across servers.
import type { Db } from "@/lib/db/engine/database";
import type { Tables } from "@/lib/db/tables";

export type Attempt = Tables["attempts"];

/** Oldest first. */
export function attemptsSince(db: Db, subject: string, since: number): Promise<Attempt[]> {
  return db
    .selectFrom("attempts")
    .selectAll()
    .where("subject", "=", subject)
    .where("at", ">", since)
    .orderBy("at")
    .execute();
}

export async function insertAttempt(db: Db, attempt: Attempt, forgetBefore: number): Promise<void> {
  await db.deleteFrom("attempts").where("at", "<", forgetBefore).execute();
  await db.insertInto("attempts").values(attempt).execute();
}

export async function deleteAttempts(
  db: Db,
  match: { id: string } | { subject: string; address?: string },
): Promise<void> {
  await db
    .deleteFrom("attempts")
    .where((where) => where.and(match))
    .execute();
}
