import { sql } from "kysely";
import { accountsIn } from "@/lib/db/connections/connections";
import { upsert } from "@/lib/db/engine/bulk-writes";
import { fromJson, keyOf, readInBatches } from "@/lib/db/engine/columns";
import type { Db, Transaction } from "@/lib/db/engine/database";
import { AccountSets } from "@/lib/db/lists/account-sets";
import { listSource } from "@/lib/db/lists/source";
import { bumpRevision } from "@/lib/db/sync/revisions";
import type { Tables } from "@/lib/db/tables";
import { incidentList } from "@/lib/model/incidents/incident-list";
import { accountScope, canAccess, soleAccount, type AccountScope } from "@/lib/model/people/people";
import { searchText } from "@/lib/model/search/fold";
import { toIso } from "@/lib/model/time/time";
import { watchlistList, type Watchlist } from "@/lib/model/watchlists/watchlist";

export const WATCHLISTS_LOCK = "watchlists";

type Row = Tables["watchlists"];
export type StoredWatchlist = Omit<Row, "accounts" | "account" | "nameKey" | "searchText"> & {
  accounts: AccountScope;
};

export const watchlistAccounts = new AccountSets("watchlistAccounts");

function toStored({ account, nameKey, searchText, ...row }: Row): StoredWatchlist {
  return { ...row, accounts: fromJson(accountScope, row.accounts) };
}

export async function storedWatchlists(db: Db, id?: string): Promise<StoredWatchlist[]> {
  const rows = await db
    .selectFrom("watchlists")
    .selectAll()
    .where((where) => where.and({ id }))
    .execute();
  return rows.map(toStored);
}

/** Incidents are searched by their watchlists, so their counts change too. */
async function noteChange(trx: Transaction, scopes: AccountScope[]): Promise<void> {
  for (const { id } of await accountsIn(trx, scopes.includes("all") ? "all" : scopes.flat()))
    for (const { name } of [incidentList, watchlistList]) await bumpRevision(trx, id, name);
}

export async function saveWatchlist(trx: Transaction, list: StoredWatchlist): Promise<void> {
  const { id, name, owner, accounts } = list;
  const [before] = await storedWatchlists(trx, id);
  const row = {
    ...list,
    account: watchlistAccounts.column(accounts),
    accounts: JSON.stringify(accounts),
    nameKey: keyOf(name),
    searchText: searchText([id, name, owner]),
  };
  await upsert(trx, "watchlists", [row], { key: ["id"] });
  await watchlistAccounts.save(trx, id, accounts);
  await noteChange(trx, [accounts, before?.accounts ?? []]);
}

export async function removeWatchlist(
  trx: Transaction,
  { id, accounts }: StoredWatchlist,
): Promise<void> {
  await trx.deleteFrom("watchlists").where("id", "=", id).execute();
  await noteChange(trx, [accounts]);
}

export async function describeWatchlists(
  db: Db,
  lists: readonly (StoredWatchlist & { ended: boolean })[],
): Promise<Watchlist[]> {
  const arrivals = await readInBatches(
    lists.map(({ id }) => id),
    (ids) =>
      db
        .selectFrom("watchlistArrivals")
        .select(({ fn }) => [
          "watchlist",
          "account",
          fn.countAll<number>().as("count"),
          fn.max<number>("at").as("last"),
        ])
        .where("watchlist", "in", ids)
        .groupBy(["watchlist", "account"]),
  );
  return lists.map(({ rangeSet, ...list }) => {
    const own = arrivals.filter(
      ({ watchlist, account }) => watchlist === list.id && canAccess(list.accounts, account),
    );
    return {
      ...list,
      account: soleAccount(list.accounts),
      createdAt: toIso(list.createdAt),
      expiresAt: toIso(list.expiresAt),
      newHits: own.reduce((sum, { count }) => sum + count, 0),
      lastHitAt: own.length > 0 ? toIso(Math.max(...own.map(({ last }) => last))) : null,
    };
  });
}

const byName = ["nameKey", "string"] as const;

export const watchlistSource = listSource({
  list: watchlistList,
  table: "watchlists",
  derived: (now: number) => ({
    state: sql<string>`case when "expiresAt" > ${now} then 'watching' else 'ended' end`,
  }),
  fields: {
    account: { column: "account", widen: (test) => watchlistAccounts.hasSome(test) },
    state: { column: "state" },
    owner: { column: "owner" },
    id: { column: "id" },
  },
  sorts: {
    name: [byName],
    createdAt: [["createdAt", "number"]],
    expiresAt: [["expiresAt", "number"]],
    indicatorCount: [["indicatorCount", "number"], byName],
    owner: [["owner", "string"], byName],
  },
  visible: (covered) => watchlistAccounts.visible(covered),
  toItems: (rows, db) =>
    describeWatchlists(
      db,
      rows.map(({ state, ...row }) => ({ ...toStored(row), ended: state === "ended" })),
    ),
});
