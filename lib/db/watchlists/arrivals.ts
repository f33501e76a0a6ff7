// Looks a few records up in every watchlist, by the index of the ranges.
import { sql } from "kysely";
import { backfillTests } from "@/lib/db/activity/backfill";
import { insertAll } from "@/lib/db/engine/bulk-writes";
import { readInBatches, withinScope } from "@/lib/db/engine/columns";
import type { Db, Transaction } from "@/lib/db/engine/database";
import { scheduleJob } from "@/lib/db/jobs/jobs";
import type { FieldSql } from "@/lib/db/lists/source";
import type { MirrorKey } from "@/lib/db/sync/mirror-records";
import { bumpRevision } from "@/lib/db/sync/revisions";
import type { Tables } from "@/lib/db/tables";
import { HOUR } from "@/lib/model/time/time";
import { rangeStarts, watchedFields } from "@/lib/model/watchlists/terms";
import { watchlistList } from "@/lib/model/watchlists/watchlist";
import { termsInRange } from "./ranges";
import { watchlistAccounts } from "./watchlists";

export const WATCHLIST_NOTICES_JOB = "watchlists.notices";

/** A record that is read after an indicator was added, and is older than this by then, is from the past. */
const READ_WITHIN = HOUR;

type Arrival = Tables["watchlistArrivals"];
type Source = Arrival["source"];

export interface ListMatch {
  watchlist: string;
  id: string;
  indicator: string;
  addedAt: number;
}

/** The ids of the lists that have this account, and have not ended. */
async function liveLists(db: Db, account: string, now: number): Promise<Set<string>> {
  const live = await db
    .selectFrom("watchlists as listed")
    .select("id")
    .where("expiresAt", ">", now)
    .where(watchlistAccounts.hasSome(withinScope([account])))
    .execute();
  return new Set(live.map(({ id }) => id));
}

export async function matchesOf(
  db: Db,
  source: Source,
  account: string,
  ids: readonly string[],
  now: number,
): Promise<ListMatch[]> {
  return matchesIn(db, await liveLists(db, account, now), source, account, ids);
}

async function matchesIn(
  db: Db,
  lists: ReadonlySet<string>,
  source: Source,
  account: string,
  ids: readonly string[],
): Promise<ListMatch[]> {
  if (lists.size === 0) return [];
  const terms = await readInBatches(ids, (batch) =>
    db
      .selectFrom(source === "incident" ? "incidentTerms" : "eventTerms")
      .select(["id", "field", "value"])
      .where("account", "=", account)
      .where("id", "in", batch)
      .where(sql`field || ''`, "in", watchedFields),
  );
  const starts = terms.map(({ field, value }) => rangeStarts(field, value));
  const ranges = await readInBatches([...new Set(starts.flat())], (batch) =>
    db
      .selectFrom("watchedRanges as given")
      .select((row) => [
        ...(["field", "first", "last", "indicator", "addedAt"] as const),
        row
          .selectFrom("watchlists")
          .select("id")
          .whereRef("watchlists.rangeSet", "=", "given.rangeSet")
          .as("watchlist"),
      ])
      .where("first", "in", batch),
  );
  const byStart = new Map<string, typeof ranges>(ranges.map(({ first }) => [first, []]));
  for (const range of ranges) byStart.get(range.first)?.push(range);
  return terms.flatMap(({ id, field, value }, index) =>
    [...new Set(starts[index])]
      .flatMap((start) => byStart.get(start) ?? [])
      .flatMap(({ watchlist, indicator, addedAt, ...range }) =>
        watchlist !== null && lists.has(watchlist) && range.field === field && value <= range.last
          ? { watchlist, id, indicator, addedAt }
          : [],
      ),
  );
}

interface Reading {
  source: Source;
  mirror: MirrorKey;
  records: readonly { id: string; timestamp: string | null; lastUpdateTime?: string | null }[];
  /** Those that were stored already. */
  earlier: ReadonlyMap<string, unknown>;
  now: number;
}

/** Runs `save`, and has the records announced that are on a list now and were not before. */
export async function noteArrivals(
  trx: Transaction,
  { source, mirror, records, earlier, now }: Reading,
  save: () => Promise<void>,
): Promise<void> {
  const { account } = mirror;
  const lists = records.length > 0 ? await liveLists(trx, account, now) : new Set<string>();
  if (lists.size === 0) return save();
  const { ofArrival, ofChange } = await backfillTests(trx, mirror, now);
  const times = new Map<string, number>();
  for (const { id, timestamp, lastUpdateTime = null } of records) {
    const isKnown = earlier.has(id);
    const stamp = isKnown ? (lastUpdateTime ?? timestamp) : (timestamp ?? lastUpdateTime);
    const time = stamp === null ? null : Date.parse(stamp);
    if (!(isKnown ? ofChange : ofArrival)(time)) times.set(id, time ?? now);
  }
  const live = [...times.keys()];
  const known = live.filter((id) => earlier.has(id));
  const pairOf = ({ watchlist, id }: ListMatch): string => `${watchlist} ${id}`;
  const before = new Set((await matchesIn(trx, lists, source, account, known)).map(pairOf));
  await save();
  const matches = (await matchesIn(trx, lists, source, account, live)).filter(
    (match) =>
      !before.has(pairOf(match)) && (times.get(match.id) ?? 0) > match.addedAt - READ_WITHIN,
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

/** For a restored database, whose original may have announced them. */
export async function skipUnannounced(trx: Transaction): Promise<void> {
  await trx
    .updateTable("watchlistArrivals")
    .set((row) => ({ announcedAt: row.ref("at") }))
    .where("announcedAt", "is", null)
    .execute();
}

export async function pruneArrivals(db: Db, before: number): Promise<void> {
  await db.deleteFrom("watchlistArrivals").where("at", "<", before).execute();
}

/** The incidents' field `watchlist`, which takes the ids of lists. It matches in a list's own accounts only. */
export function onWatchlist(db: Db): Promise<FieldSql> {
  return Promise.resolve({
    related: "list.id",
    where: (test) => sql`(account, id) in (
      select term.account, term.id
      from watchlists as list cross join "watchedRanges" as given ${termsInRange(db, "incidentTerms")}
      where ${test} and given."rangeSet" = list."rangeSet"
        and ${watchlistAccounts.hasSome(sql`own.account = term.account`, "list")})`,
  });
}
