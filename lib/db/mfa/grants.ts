import { sql } from "kysely";
import { fromJson, keyOf } from "@/lib/db/engine/columns";
import type { Db } from "@/lib/db/engine/database";
import { listSource } from "@/lib/db/lists/source";
import { bumpRevision } from "@/lib/db/sync/revisions";
import type { Tables } from "@/lib/db/tables";
import { grant, GRANT_TRIES, grantList, type Grant } from "@/lib/model/mfa/grant";
import { searchText } from "@/lib/model/search/fold";
import { toIso } from "@/lib/model/time/time";
import type { MfaUser } from "./attempts";

export type GrantRow = Tables["grants"];

export function toGrant(row: GrantRow): Grant {
  const { account, id, username, email, hours, reason, identityCheck, by, state, note } = row;
  return {
    ...{ account, id, username, email, hours, reason, identityCheck, by, state, note },
    timestamp: toIso(row.at),
    warnings: fromJson(grant.shape.warnings, row.warnings),
    triesLeft: row.deadline === null ? 0 : GRANT_TRIES - row.tries,
    deadline: toIso(row.deadline),
    until: toIso(row.until),
  };
}

export async function insertGrant(
  db: Db,
  given: Omit<GrantRow, "userKey" | "byKey" | "searchText">,
): Promise<GrantRow> {
  const { account, username, email, by, reason } = given;
  const keys = { userKey: keyOf(username), byKey: keyOf(by) };
  const row = { ...given, ...keys, searchText: searchText([username, email, by, reason]) };
  await db.insertInto("grants").values(row).execute();
  await bumpRevision(db, account, grantList.name);
  return row;
}

export function findGrant(
  db: Db,
  match: { id: string; account?: string } | { linkDigest: string },
): Promise<GrantRow | undefined> {
  return db
    .selectFrom("grants")
    .selectAll()
    .where((where) => where.and(match))
    .executeTakeFirst();
}

export async function updateGrant(
  db: Db,
  row: GrantRow,
  change: Partial<GrantRow>,
): Promise<GrantRow> {
  await db.updateTable("grants").set(change).where("id", "=", row.id).execute();
  await bumpRevision(db, row.account, grantList.name);
  return { ...row, ...change };
}

/** Newest first. */
export function grantsOf(
  db: Db,
  { account, username }: MfaUser,
  since: number,
): Promise<GrantRow[]> {
  return db
    .selectFrom("grants")
    .selectAll()
    .where((where) => where.and({ account, userKey: keyOf(username) }))
    .where("at", ">=", since)
    .orderBy("at", "desc")
    .execute();
}

/** Grants whose access ends, or ended, after a time. The last to end comes first. */
export function grantsEndingAfter(db: Db, account: string, time: number): Promise<GrantRow[]> {
  return db
    .selectFrom("grants")
    .selectAll()
    .where("account", "=", account)
    .where("until", ">", time)
    .orderBy("until", "desc")
    .execute();
}

const time = ["at", "number"] as const;

export const grantSource = listSource({
  list: grantList,
  table: "grants",
  derived: (now: number) => ({
    active: sql`case when until > ${now} then 'true' else 'false' end`,
  }),
  fields: {
    state: { column: "state" },
    active: { column: "active" },
    user: { column: "userKey", label: "username" },
    by: { column: "byKey", label: "by" },
    check: { column: "identityCheck" },
    id: { column: "id" },
    after: { column: "at" },
    before: { column: "at" },
  },
  sorts: {
    timestamp: [time],
    username: [["userKey", "string"], time],
    by: [["byKey", "string"], time],
  },
  toItems: (rows) => rows.map(toGrant),
});
