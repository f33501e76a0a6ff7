import { sql } from "kysely";
import { deviceSource } from "@/lib/db/devices/device-list";
import { findDeviceTypes } from "@/lib/db/devices/devices";
import type { Db } from "@/lib/db/engine/database";
import { ListQuery } from "@/lib/db/lists/query";
import { parseProtectedSearch } from "@/lib/model/accounts/protected-search";
import { deviceClass } from "@/lib/model/operations/operation-rules";
import { readProfile } from "./profiles";

/** With more ids than this, one search of the whole account costs less than one for each batch. */
const MAX_IDS_IN_QUERY = 500;

/**
 * Those of the ids that the account's protected search matches now. If the stored search cannot be
 * run, as after an upgrade that dropped one of its fields, every device counts as protected.
 */
export async function findProtected(
  db: Db,
  account: string,
  ids: readonly string[],
  now: number,
): Promise<Set<string>> {
  if (ids.length === 0) return new Set();
  const { protectedDevices } = await readProfile(db, account);
  if (protectedDevices === "") return new Set();
  const parsed = parseProtectedSearch(protectedDevices, now);
  if ("error" in parsed) return new Set(ids);

  const caller = { db, actor: { id: `protected devices of ${account}` } };
  const query = await ListQuery.open(
    caller,
    deviceSource,
    { scope: [account], now },
    parsed.search,
  );
  const among = ids.length > MAX_IDS_IN_QUERY ? sql`true` : sql`id in (${sql.join(ids)})`;
  const { rows } = await sql<{ id: string }>`select id ${query.matching()} and ${among}`.execute(
    db,
  );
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
