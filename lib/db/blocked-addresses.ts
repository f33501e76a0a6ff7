import { action } from "@/lib/model/action";
import { blockedAddressList } from "@/lib/model/action-list";
import { blockedAddress, blockLeftBy } from "@/lib/model/blocked-address";
import { searchText } from "@/lib/model/search/fold";
import { fromJson } from "./columns";
import type { Db } from "./engines";
import { listSource } from "./list/source";
import { requestersOf } from "./operation-targets";
import type { Tables } from "./tables";

/** Works out again, from all their actions, whether these addresses are blocked. */
export async function refreshBlockedAddresses(
  db: Db,
  account: string,
  changed: readonly { addressKey: string }[],
): Promise<void> {
  const keys = [...new Set(changed.map(({ addressKey }) => addressKey))].filter(Boolean);
  if (keys.length === 0) return;
  const actions = await db
    .selectFrom("actions")
    .select(["addressKey", "item"])
    .where("account", "=", account)
    .where("addressKey", "in", keys)
    .orderBy("timeKey")
    .orderBy("id")
    .execute();

  const rows = keys.flatMap((id): Tables["blockedAddresses"][] => {
    const onAddress = actions.filter(({ addressKey }) => addressKey === id);
    const block = blockLeftBy(onAddress.map(({ item }) => fromJson(action, item)));
    if (!block) return [];
    const row = {
      account,
      id,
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

export const blockedAddressSource = listSource({
  list: blockedAddressList,
  table: "blockedAddresses",
  fields: { state: { column: "state" }, origin: { column: "origin" }, id: { column: "id" } },
  sorts: { since: [["timeKey", "number"]], address: [["id", "string"]] },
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
