import { fromJson, readInBatches, withinScope } from "@/lib/db/engine/columns";
import type { Db } from "@/lib/db/engine/database";
import { listSource } from "@/lib/db/lists/source";
import { requestersOf } from "@/lib/db/operations/operation-targets";
import type { Tables } from "@/lib/db/tables";
import { action, type Action } from "@/lib/model/actions/action";
import { blockedAddressList } from "@/lib/model/actions/action-list";
import {
  blockedAddress,
  blockLeftBy,
  type BlockedAddress,
} from "@/lib/model/actions/blocked-address";
import { addressOrder } from "@/lib/model/address";
import type { RecordKey } from "@/lib/model/lists/list";
import type { AccountScope } from "@/lib/model/people/people";
import { searchText } from "@/lib/model/search/fold";

/** Starts at the last performed action, because a persistent attacker may have thousands before it. */
async function decidingActions(db: Db, account: string, addressKey: string): Promise<Action[]> {
  const onAddress = db.selectFrom("actions").where((where) => where.and({ account, addressKey }));
  const lastPerformed = onAddress
    .select("timeKey")
    .where("statusKey", "=", "performed")
    .orderBy("timeKey", "desc")
    .limit(1);
  const rows = await onAddress
    .select("item")
    .where("timeKey", ">=", lastPerformed)
    .orderBy("timeKey")
    .orderBy("id")
    .execute();
  return rows.map(({ item }) => fromJson(action, item));
}

/** Works out again whether these addresses are blocked. */
export async function refreshBlockedAddresses(
  db: Db,
  account: string,
  changed: readonly { addressKey: string }[],
): Promise<void> {
  const keys = [...new Set(changed.map(({ addressKey }) => addressKey))].filter(Boolean);
  if (keys.length === 0) return;
  const blocks = new Map<string, BlockedAddress | null>();
  for (const key of keys) blocks.set(key, blockLeftBy(await decidingActions(db, account, key)));

  const rows = [...blocks].flatMap(([id, block]): Tables["blockedAddresses"][] => {
    if (!block) return [];
    const row = {
      account,
      id,
      addressOrder: addressOrder(id),
      timeKey: block.since === null ? 0 : Date.parse(block.since),
      state: block.state,
      origin: block.atSource ? "source" : "requested",
      searchText: searchText([id, block.address, block.blockedBy]),
      item: JSON.stringify(block),
    } as const;
    return [row];
  });
  await db
    .deleteFrom("blockedAddresses")
    .where("account", "=", account)
    .where("id", "in", keys)
    .execute();
  if (rows.length > 0) await db.insertInto("blockedAddresses").values(rows).execute();
}

/** Of these addresses, in their canonical spelling. One that is being unblocked does not count. */
export function blockedAmong(
  db: Db,
  scope: AccountScope,
  addresses: readonly string[],
): Promise<RecordKey[]> {
  return readInBatches(addresses, (batch) =>
    db
      .selectFrom("blockedAddresses")
      .select(["account", "id"])
      .where(withinScope(scope))
      .where("id", "in", batch)
      .where("state", "=", "blocked"),
  );
}

export const blockedAddressSource = listSource({
  list: blockedAddressList,
  table: "blockedAddresses",
  fields: {
    state: { column: "state" },
    origin: { column: "origin" },
    address: { column: "id", order: "addressOrder" },
    id: { column: "id" },
  },
  sorts: { since: [["timeKey", "number"]], address: [["addressOrder", "string"]] },
  async toItems(rows, db) {
    const blocks = rows.map(({ item }) => fromJson(blockedAddress, item));
    const requester = await requestersOf(
      db,
      blocks.map(({ actionId }) => actionId),
    );
    return blocks.map((one) => ({
      ...one,
      blockedBy: requester(one.account, one.actionId) ?? one.blockedBy,
    }));
  },
});
