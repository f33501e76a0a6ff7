import { sql, type Expression, type Selectable, type SqlBool } from "kysely";
import { upsert } from "@/lib/db/engine/bulk-writes";
import { withinScope } from "@/lib/db/engine/columns";
import type { Db } from "@/lib/db/engine/database";
import type { Tables } from "@/lib/db/tables";
import type { AccountScope } from "@/lib/model/people/people";
import { CLOCK_SKEW } from "@/lib/model/time/time";

export type MirrorRecord = Selectable<Tables["mirrorRecords"]>;

/** One kind of record in one account. */
export interface MirrorKey {
  account: string;
  resource: string;
}

export function findRecords(
  db: Db,
  { account, resource }: MirrorKey,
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

/** How many records are stored, and how many of them are not marked as missing. */
export async function countRecords(
  db: Db,
  { account, resource }: MirrorKey,
): Promise<{ stored: number; listed: number }> {
  const all = db
    .selectFrom("mirrorRecords")
    .select(({ fn }) => fn.countAll<number>().as("records"))
    .where((where) => where.and({ account, resource }));
  // Two counts, because each then reads only an index.
  const stored = await all.executeTakeFirstOrThrow();
  const missing = await all.where("missingSince", "is not", null).executeTakeFirstOrThrow();
  return { stored: stored.records, listed: stored.records - missing.records };
}

export async function idsOn(db: Db, { account, resource }: MirrorKey): Promise<string[]> {
  const rows = await db
    .selectFrom("mirrorRecords")
    .select("id")
    .where((where) => where.and({ account, resource }))
    .execute();
  return rows.map(({ id }) => id);
}

interface Pass {
  startedAt: number;
  now: number;
}

/** A stamp that lies in the future is from before the clock was set back. */
function readBefore({ startedAt, now }: Pass): Expression<SqlBool> {
  return sql`("readAt" < ${startedAt} or "readAt" > ${now + CLOCK_SKEW})`;
}

/** Those of these records that nothing has stored since the pass began. */
export function notReadSince(
  db: Db,
  { account, resource }: MirrorKey,
  ids: string[],
  pass: Pass,
): Promise<Pick<MirrorRecord, "id" | "missingSince">[]> {
  return db
    .selectFrom("mirrorRecords")
    .select(["id", "missingSince"])
    .where((where) => where.and({ account, resource }))
    .where("id", "in", ids)
    .where(readBefore(pass))
    .execute();
}

/** Marks these records as missing from a complete pass, unless they are marked already. */
export async function markMissing(
  db: Db,
  { account, resource }: MirrorKey,
  ids: string[],
  pass: Pass,
): Promise<void> {
  await db
    .updateTable("mirrorRecords")
    .set({ missingSince: pass.startedAt })
    .where((where) => where.and({ account, resource }))
    .where("id", "in", ids)
    .where("missingSince", "is", null)
    .where(readBefore(pass))
    .execute();
}

/** Counts the records that are missing as missing since long ago, so that one more pass removes them. */
export async function backdateMissing(db: Db, { account, resource }: MirrorKey): Promise<void> {
  await db
    .updateTable("mirrorRecords")
    .set({ missingSince: 0 })
    .where((where) => where.and({ account, resource }))
    .where("missingSince", "is not", null)
    .execute();
}

export async function deleteRecords(
  db: Db,
  { account, resource }: MirrorKey,
  ids: string[],
): Promise<void> {
  await db
    .deleteFrom("mirrorRecords")
    .where((where) => where.and({ account, resource }))
    .where("id", "in", ids)
    .execute();
}
