import { sql, type Expression } from "kysely";
import { accountsIn } from "@/lib/db/connections/connections";
import { deviceSource } from "@/lib/db/devices/device-list";
import { findDeviceTypes } from "@/lib/db/devices/devices";
import type { Db } from "@/lib/db/engine/database";
import { ListQuery } from "@/lib/db/lists/query";
import type { Predicate } from "@/lib/db/lists/source";
import { parseProtectedSearch } from "@/lib/model/accounts/protected-search";
import { deviceClass } from "@/lib/model/operations/operation-rules";
import type { AccountScope } from "@/lib/model/people/people";
import { everything } from "@/lib/model/search/parse";
import { readProfile, readProfiles } from "./profiles";

/** With more ids than this, one search of the whole account costs less than one for each batch. */
const MAX_IDS_IN_QUERY = 500;

/**
 * The `from` and `where` of an account's protected devices. If its search cannot be run, as after an
 * upgrade that dropped one of its fields, every device counts as protected.
 */
async function protectedRows(
  db: Db,
  account: string,
  q: string,
  now: number,
): Promise<Expression<unknown>> {
  const parsed = parseProtectedSearch(q, now);
  const caller = { db, actor: { id: `protected devices of ${account}` } };
  const search = "error" in parsed ? everything : parsed.search;
  return (await ListQuery.open(caller, deviceSource, { scope: [account], now }, search)).matching();
}

/** A test of whether the device `chosen` is protected. */
export async function isProtectedDevice(
  db: Db,
  scope: AccountScope,
  now: number,
): Promise<Predicate> {
  const profileOf = await readProfiles(db, scope);
  const tests = [sql`false`];
  for (const { id } of await accountsIn(db, scope)) {
    const q = profileOf(id).protectedDevices;
    if (q !== "")
      tests.push(
        sql`(chosen.account = ${id} and chosen.id in (select id ${await protectedRows(db, id, q, now)}))`,
      );
  }
  return sql`(${sql.join(tests, sql` or `)})`;
}

/** Those of the ids that the account's protected search matches now. */
export async function findProtected(
  db: Db,
  account: string,
  ids: readonly string[],
  now: number,
): Promise<Set<string>> {
  if (ids.length === 0) return new Set();
  const { protectedDevices } = await readProfile(db, account);
  if (protectedDevices === "") return new Set();
  const from = await protectedRows(db, account, protectedDevices, now);
  const among = ids.length > MAX_IDS_IN_QUERY ? sql`true` : sql`id in (${sql.join(ids)})`;
  const { rows } = await sql<{ id: string }>`select id ${from} and ${among}`.execute(db);
  const matching = new Set(rows.map(({ id }) => id));
  return new Set(ids.filter((id) => matching.has(id)));
}

/** What the approval rule takes each device for. One that the mirror lacks is of unknown type. */
export async function findDeviceClasses(
  db: Db,
  account: string,
  ids: readonly string[],
  now: number,
): Promise<(id: string) => string> {
  const types = await findDeviceTypes(db, account, ids);
  const protectedIds = await findProtected(db, account, ids, now);
  return (id) =>
    deviceClass({ type: types.get(id) ?? "unknown", isProtected: protectedIds.has(id) });
}
