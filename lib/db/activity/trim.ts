import type { Db, Transaction } from "@/lib/db/engine/database";
import { logState } from "./activity";

const ROWS_AT_ONCE = 1_000;

/** Takes the entries from before this time out of the feed. Returns the last one's position. */
export async function trimFeed(db: Db, before: number): Promise<number> {
  const { head, trimmedThrough } = await logState(db);
  const firstKept = await db
    .selectFrom("activity")
    .select("position")
    .where("position", ">", trimmedThrough)
    .where("position", "<=", head)
    .where("time", ">=", before)
    .orderBy("position")
    .limit(1)
    .executeTakeFirst();
  const through = firstKept ? firstKept.position - 1 : head;
  await db.updateTable("activityLog").set({ trimmedThrough: through }).execute();
  await db.deleteFrom("setAsideEntries").where("setAsideAt", "<", before).execute();
  return through;
}

/**
 * Deletes some of the entries in this range, except those that a stored incident's timeline shows.
 * Returns the position that it has reached.
 */
export async function deleteTrimmed(
  trx: Transaction,
  after: number,
  through: number,
): Promise<number> {
  const last = await trx
    .selectFrom("activity")
    .select("position")
    .where("position", ">", after)
    .orderBy("position")
    .limit(1)
    .offset(ROWS_AT_ONCE - 1)
    .executeTakeFirst();
  const reached = Math.min(through, last?.position ?? through);
  await trx
    .deleteFrom("activity")
    .where("position", ">", after)
    .where("position", "<=", reached)
    .where((where) =>
      where.not(
        where.exists(
          where
            .selectFrom("incidents")
            .select("id")
            .whereRef("incidents.account", "=", "activity.account")
            .whereRef("incidents.id", "=", "activity.subjectId")
            .where("activity.subjectType", "=", "incident"),
        ),
      ),
    )
    .execute();
  return reached;
}
