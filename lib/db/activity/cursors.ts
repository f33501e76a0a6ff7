import { upsert } from "@/lib/db/engine/bulk-writes";
import type { Db, Transaction } from "@/lib/db/engine/database";
import type { Tables } from "@/lib/db/tables";

export type Cursor = Tables["activityCursors"];
export type SetAsideEntry = Tables["setAsideEntries"];

/** The position of each account's latest live entry, or of its latest backfill. */
export function latestPositions(
  db: Db,
  backfill: Cursor["backfill"],
): Promise<{ account: string; latest: number | null }[]> {
  return db
    .selectFrom("accounts")
    .select((row) => [
      "id as account",
      row
        .selectFrom("activity")
        .select(({ fn }) => fn.max<number | null>("position").as("position"))
        .whereRef("account", "=", "accounts.id")
        .where("backfill", "=", backfill)
        .as("latest"),
    ])
    .execute();
}

/** Does not parse the entry, which may be what fails. */
export async function nextPosition(
  db: Db,
  { account, backfill, position }: Pick<Cursor, "account" | "backfill" | "position">,
): Promise<number | null> {
  const { next } = await db
    .selectFrom("activity")
    .select(({ fn }) => fn.min<number | null>("position").as("next"))
    .where((where) => where.and({ account, backfill }))
    .where("position", ">", position)
    .executeTakeFirstOrThrow();
  return next;
}

export function storedCursors(
  db: Db,
  backfill: Cursor["backfill"],
  account?: string,
): Promise<Cursor[]> {
  return db
    .selectFrom("activityCursors")
    .selectAll()
    .where((where) => where.and({ backfill, account }))
    .execute();
}

export function saveCursor(trx: Transaction, cursor: Cursor): Promise<void> {
  return upsert(trx, "activityCursors", [cursor], { key: ["consumer", "account", "backfill"] });
}

export async function setAside(trx: Transaction, entry: SetAsideEntry): Promise<void> {
  await trx.insertInto("setAsideEntries").values(entry).execute();
}

/** By account, how many entries were set aside after this time. */
export async function countSetAside(db: Db, after: number): Promise<Map<string, number>> {
  const rows = await db
    .selectFrom("setAsideEntries")
    .select(({ fn }) => ["account", fn.countAll<number>().as("count")])
    .where("setAsideAt", ">", after)
    .groupBy("account")
    .execute();
  return new Map(rows.map(({ account, count }) => [account, count]));
}
