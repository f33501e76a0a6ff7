import type { Selectable } from "kysely";
import type { AccountScope } from "@/lib/model/people";
import { upsert } from "./bulk-writes";
import { withinScope } from "./columns";
import type { Db } from "./engines";
import type { Tables } from "./tables";

export type MirrorRecord = Selectable<Tables["mirrorRecords"]>;

/** One kind of record in one account. */
export interface Shelf {
  account: string;
  resource: string;
}

export function findRecords(
  db: Db,
  { account, resource }: Shelf,
  ids: string[],
): Promise<MirrorRecord[]> {
  return db
    .selectFrom("mirrorRecords")
    .selectAll()
    .where((where) => where.and({ account, resource }))
    .where("id", "in", ids)
    .execute();
}

/** The same record in each of several accounts. */
export function findInAccounts(
  db: Db,
  scope: AccountScope,
  resource: string,
  id: string,
): Promise<MirrorRecord[]> {
  return db
    .selectFrom("accounts")
    .innerJoin("mirrorRecords", "mirrorRecords.account", "accounts.id")
    .selectAll("mirrorRecords")
    .where(withinScope(scope))
    .where("resource", "=", resource)
    .where("mirrorRecords.id", "=", id)
    .execute();
}

export function saveRecords(db: Db, records: MirrorRecord[]): Promise<void> {
  return upsert(db, "mirrorRecords", records, { key: ["account", "resource", "id"] });
}

export async function countRecords(db: Db, { account, resource }: Shelf): Promise<number> {
  const { records } = await db
    .selectFrom("mirrorRecords")
    .select(({ fn }) => fn.countAll<number>().as("records"))
    .where((where) => where.and({ account, resource }))
    .executeTakeFirstOrThrow();
  return records;
}

export async function idsOn(db: Db, { account, resource }: Shelf): Promise<string[]> {
  const rows = await db
    .selectFrom("mirrorRecords")
    .select("id")
    .where((where) => where.and({ account, resource }))
    .execute();
  return rows.map(({ id }) => id);
}

export async function idsReadBefore(
  db: Db,
  { account, resource }: Shelf,
  ids: string[],
  time: number,
): Promise<string[]> {
  const rows = await db
    .selectFrom("mirrorRecords")
    .select("id")
    .where((where) => where.and({ account, resource }))
    .where("id", "in", ids)
    .where("readAt", "<", time)
    .execute();
  return rows.map(({ id }) => id);
}

/** Counts a complete pass against these records, and deletes those that have now missed enough. */
export async function countMissedPass(
  db: Db,
  { account, resource }: Shelf,
  ids: string[],
  goneAfter: number,
): Promise<string[]> {
  await db
    .updateTable("mirrorRecords")
    .set((column) => ({ missedPasses: column("missedPasses", "+", 1) }))
    .where((where) => where.and({ account, resource }))
    .where("id", "in", ids)
    .execute();
  const gone = await db
    .deleteFrom("mirrorRecords")
    .where((where) => where.and({ account, resource }))
    .where("id", "in", ids)
    .where("missedPasses", ">=", goneAfter)
    .returning("id")
    .execute();
  return gone.map(({ id }) => id);
}
