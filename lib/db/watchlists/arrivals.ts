// Looks a few records up in every watchlist, by the index of the ranges.
import { sql } from "kysely";
import { insertAll } from "@/lib/db/engine/bulk-writes";
import { readInBatches, withinScope } from "@/lib/db/engine/columns";
import type { Db, Transaction } from "@/lib/db/engine/database";
import { scheduleJob } from "@/lib/db/jobs/jobs";
import type { FieldSql } from "@/lib/db/lists/source";
import { bumpRevision } from "@/lib/db/sync/revisions";
import type { Tables } from "@/lib/db/tables";
import { HOUR } from "@/lib/model/time/time";
import { rangeStarts, watchedFields } from "@/lib/model/watchlists/terms";
import { watchlistList } from "@/lib/model/watchlists/watchlist";
import { watchlistAccounts } from "./watchlists";

export const WATCHLIST_NOTICES_JOB = "watchlists.notices";

/** A record that is read after a list was made, and is older than this by then, is from the past. */
const READ_WITHIN = HOUR;

type Arrival = Tables["watchlistArrivals"];
type Source = Arrival["source"];

export interface ListMatch {
  watchlist: string;
  createdAt: number;
  id: string;
  indicator: string;
}

/** In the lists that have this account, and have not ended. */
export async function matchesOf(
  db: Db,
  source: Source,
  account: string,
  ids: readonly string[],
  now: number,
): Promise<ListMatch[]> {
  const live = await db
    .selectFrom("watchlists as listed")
    .select(["id", "createdAt"])
    .where("expiresAt", ">", now)
    .where(watchlistAccounts.hasSome(withinScope([account])))
    .execute();
  if (live.length === 0) return [];
  const lists = new Map(live.map(({ id, createdAt }) => [id, createdAt]));
  const terms = await readInBatches(ids, (batch) =>
    db
      .selectFrom(source === "incident" ? "incidentTerms" : "eventTerms")
      .select(["id", "field", "value"])
      .where("account", "=", account)
      .where("id", "in", batch)
      .where(sql`field || ''`, "in", watchedFields),
  );
  const starts = terms.map(({ field, value }) => rangeStarts(field, value));
  const byStart = new Map<string, Tables["watchedRanges"][]>();
  for (const range of await readInBatches([...new Set(starts.flat())], (batch) =>
    db.selectFrom("watchedRanges").selectAll().where("first", "in", batch),
  ))
    byStart.set(range.first, [...(byStart.get(range.first) ?? []), range]);
  return terms.flatMap(({ id, field, value }, index) =>
    (starts[index] ?? [])
      .flatMap((start) => byStart.get(start) ?? [])
      .flatMap(({ watchlist, indicator, ...range }) => {
        const createdAt = lists.get(watchlist);
        return createdAt !== undefined && range.field === field && value <= range.last
          ? { watchlist, createdAt, id, indicator }
          : [];
      }),
  );
}

/** Notes the matches among records that have just arrived or changed, and has them announced. */
export async function noteArrivals(
  trx: Transaction,
  source: Source,
  account: string,
  records: readonly { id: string; at: number }[],
  now: number,
): Promise<void> {
  if (records.length === 0) return;
  const times = new Map(records.map(({ id, at }) => [id, at]));
  const matches = (await matchesOf(trx, source, account, [...times.keys()], now)).filter(
    ({ id, createdAt }) => (times.get(id) ?? 0) > createdAt - READ_WITHIN,
  );
  if (matches.length === 0) return;
  const rows = matches.map(({ watchlist, id, indicator }) => ({
    watchlist,
    account,
    source,
    id,
    indicator,
    at: now,
    announcedAt: null,
  }));
  await insertAll(trx, "watchlistArrivals", rows, { skipKnown: true });
  await bumpRevision(trx, account, watchlistList.name);
  await scheduleJob(trx, { kind: WATCHLIST_NOTICES_JOB, subject: "all" }, now);
}

export interface Unannounced {
  watchlist: string;
  account: string;
  /** When this list was last announced in this account. */
  lastAt: number | null;
}

export function unannounced(db: Db): Promise<Unannounced[]> {
  const lastAt = sql<number | null>`(select max("announcedAt") from "watchlistArrivals" as earlier
    where earlier.watchlist = waiting.watchlist and earlier.account = waiting.account)`;
  const waiting = db
    .selectFrom("watchlistArrivals")
    .select(["watchlist", "account"])
    .distinct()
    .where("announcedAt", "is", null);
  return db
    .selectFrom(waiting.as("waiting"))
    .select(["watchlist", "account", lastAt.as("lastAt")])
    .execute();
}

/** Returns those that it marked. */
export function markAnnounced(
  trx: Transaction,
  { watchlist, account }: Unannounced,
  announcedAt: number,
): Promise<Arrival[]> {
  return trx
    .updateTable("watchlistArrivals")
    .set({ announcedAt })
    .where((where) => where.and({ watchlist, account }))
    .where("announcedAt", "is", null)
    .returningAll()
    .execute();
}

/** The incidents' field `watchlist`, which takes the ids of lists. It matches in a list's own accounts only. */
export const onWatchlist: Extract<FieldSql, { related: string }> = {
  related: "list.id",
  where: (test) => sql`(account, id) in (
    select term.account, term.id from watchlists as list cross join "watchedRanges" as given cross join "incidentTerms" as term
    where ${test} and given.watchlist = list.id and term.field = given.field and term.value between given.first and given.last
      and ${watchlistAccounts.hasSome(sql`own.account = term.account`, "list")})`,
};
