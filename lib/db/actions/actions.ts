import { upsert } from "@/lib/db/engine/bulk-writes";
import { addressColumns, choiceKey, fromJson, keyOf } from "@/lib/db/engine/columns";
import type { Db } from "@/lib/db/engine/database";
import { listSource } from "@/lib/db/lists/source";
import { requestersOf } from "@/lib/db/operations/operation-targets";
import type { Tables } from "@/lib/db/tables";
import { action, actionStatusLabels, commandLabel, type Action } from "@/lib/model/actions/action";
import { actionList } from "@/lib/model/actions/action-list";
import { addressOf } from "@/lib/model/actions/blocked-address";
import type { RecordKey } from "@/lib/model/lists/list";
import { searchText } from "@/lib/model/search/fold";
import { refreshBlockedAddresses } from "./blocked-addresses";

function toRow(item: Action): Tables["actions"] {
  const { account, id, incidentId, command, status } = item;
  const address = addressOf(item);
  const time = item.timestamp ?? item.lastUpdateTime;
  const values = Object.values(item.parameters).map((one) =>
    typeof one === "string" ? one : JSON.stringify(one),
  );
  return {
    account,
    id,
    idKey: keyOf(id),
    timeKey: time === null ? 0 : Date.parse(time),
    incidentId: incidentId?.slice(0, 256) ?? null,
    incidentKey: keyOf(incidentId),
    command,
    commandKey: keyOf(command),
    statusKey: choiceKey(actionStatusLabels, status),
    origin: item.atSource ? "source" : "requested",
    ...addressColumns(address),
    searchText: searchText([
      id,
      command,
      commandLabel(command),
      item.entityId,
      item.initiatedBy,
      item.error,
      ...values,
    ]),
    item: JSON.stringify(item),
  };
}

const toActions = (rows: { item: string }[]): Action[] =>
  rows.map(({ item }) => fromJson(action, item));

export async function saveActions(
  db: Db,
  account: string,
  actions: readonly Action[],
): Promise<void> {
  const rows = actions.map(toRow);
  await upsert(db, "actions", rows);
  await refreshBlockedAddresses(db, account, rows);
}

export async function deleteActions(db: Db, account: string, ids: string[]): Promise<void> {
  const gone = await db
    .deleteFrom("actions")
    .where("account", "=", account)
    .where("id", "in", ids)
    .returning("addressKey")
    .execute();
  await refreshBlockedAddresses(db, account, gone);
}

export async function findActions(db: Db, account: string, ids: string[]): Promise<Action[]> {
  if (ids.length === 0) return [];
  const query = db.selectFrom("actions").select("item").where("account", "=", account);
  return toActions(await query.where("id", "in", ids).execute());
}

export async function actionsOfIncident(db: Db, { account, id }: RecordKey): Promise<Action[]> {
  const query = db.selectFrom("actions").select("item").where("account", "=", account);
  return toActions(await query.where("incidentId", "=", id).execute());
}

/** For each block among these actions, the unblock that ended it, unless that is among them too. */
export async function unblocksOf(db: Db, actions: readonly Action[]): Promise<Action[]> {
  const blocks = actions
    .filter(({ command, status }) => command === "blockAddress" && status === "performed")
    .map(toRow);
  const lifts = new Map<string, Action>();
  for (const { account, addressKey, timeKey } of blocks) {
    const first = await db
      .selectFrom("actions")
      .select("item")
      .where((where) =>
        where.and({ account, addressKey, command: "unblockAddress", statusKey: "performed" }),
      )
      .where("timeKey", ">=", timeKey)
      .orderBy("timeKey")
      .limit(1)
      .execute();
    for (const lift of toActions(first)) lifts.set(lift.id, lift);
  }
  for (const { id } of actions) lifts.delete(id);
  return withRequesters(db, [...lifts.values()]);
}

/** Adds who requested each action in Parapet. The vendor records only our access ID. */
async function withRequesters(db: Db, actions: Action[]): Promise<Action[]> {
  const requester = await requestersOf(
    db,
    actions.map(({ id }) => id),
  );
  return actions.map((one) => ({
    ...one,
    initiatedBy: requester(one.account, one.id) ?? one.initiatedBy,
  }));
}

/** Those requested in a period that no operation has been matched with, oldest first. */
export async function unclaimedActions(
  db: Db,
  account: string,
  from: number,
  to: number,
): Promise<Action[]> {
  const rows = await db
    .selectFrom("actions")
    .select("item")
    .where((where) => where.and({ account, origin: "requested" }))
    .where((where) => where.between("timeKey", from, to))
    .where((where) =>
      where.not(
        where.exists(
          where
            .selectFrom("operationTargets")
            .select("position")
            .where("operationTargets.account", "=", account)
            .whereRef("actionId", "=", "actions.id"),
        ),
      ),
    )
    .orderBy("timeKey")
    .execute();
  return toActions(rows);
}

export const actionSource = listSource({
  list: actionList,
  table: "actions",
  indexedSorts: ["timestamp"],
  fields: {
    status: { column: "statusKey" },
    command: { column: "commandKey", label: "command" },
    origin: { column: "origin" },
    address: { column: "addressKey", order: "addressOrder" },
    id: { column: "idKey" },
    incident: { column: "incidentKey" },
    after: { column: "timeKey" },
    before: { column: "timeKey" },
  },
  sorts: {
    timestamp: [["timeKey", "number"]],
    command: [
      ["commandKey", "string"],
      ["timeKey", "number"],
    ],
    status: [
      ["statusKey", "string"],
      ["timeKey", "number"],
    ],
  },
  toItems: (rows, db) => withRequesters(db, toActions(rows)),
});
