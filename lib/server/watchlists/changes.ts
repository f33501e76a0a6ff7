import { randomUUID } from "node:crypto";
import type { ResponseOf } from "@/lib/api/route";
import type { getWatchlist, WatchlistInput } from "@/lib/api/watchlists/watchlists";
import { inTransaction, type Db, type Transaction } from "@/lib/db/engine/database";
import {
  dropUnusedRanges,
  indicatorsOf,
  newRangeSet,
  writeRanges,
} from "@/lib/db/watchlists/ranges";
import {
  describeWatchlists,
  removeWatchlist,
  saveWatchlist,
  storedWatchlists,
  watchlistSource,
  WATCHLISTS_LOCK,
  type StoredWatchlist,
} from "@/lib/db/watchlists/watchlists";
import { limits } from "@/lib/model/limits";
import { covers, sharedAccount, type AccountScope } from "@/lib/model/people/people";
import { invalid, problem } from "@/lib/model/problem";
import { fold } from "@/lib/model/search/fold";
import { toIso } from "@/lib/model/time/time";
import { WATCHLIST_LASTS, type Watchlist } from "@/lib/model/watchlists/watchlist";
import { scopeOf } from "@/lib/server/core/accounts/accounts";
import type { Context } from "@/lib/server/core/context";
import { ownCoverage, type ServedList } from "@/lib/server/core/lists/served-list";
import { indicatorKey, readGiven } from "./given";

type Whole = ResponseOf<typeof getWatchlist>;

export const servedWatchlists: ServedList<Watchlist> = {
  source: watchlistSource,
  coverage: ownCoverage,
  // One account's export may go to that customer, and a wider list's name may name another.
  forReader: ({ actor }, lists) =>
    Promise.resolve(
      lists.map((list) =>
        covers(actor.scope, list.accounts)
          ? list
          : { ...list, name: "A watchlist", accounts: actor.scope },
      ),
    ),
  accountsOf: ({ accounts }) => (accounts === "all" ? [] : accounts),
  csv: ["id", "name", "accounts", "owner", "indicatorCount", "createdAt", "expiresAt"],
};

/** The same answer whether it does not exist, or has an account that the person does not reach. */
export async function findWatchlist(
  db: Db,
  scope: AccountScope,
  id: string,
): Promise<StoredWatchlist> {
  const [stored] = await storedWatchlists(db, id);
  if (!stored || !covers(scope, stored.accounts)) throw problem(404, "There is no such watchlist.");
  return stored;
}

async function shown({ db, now }: Context, stored: StoredWatchlist): Promise<Watchlist> {
  const [list] = await describeWatchlists(db, [{ ...stored, ended: stored.expiresAt <= now() }]);
  if (!list) throw new Error("A watchlist was not described");
  return list;
}

export async function oneWatchlist(context: Context, id: string): Promise<Whole> {
  const { db, actor } = context;
  return {
    ...(await shown(context, await findWatchlist(db, actor.scope, id))),
    indicators: (await indicatorsOf(db, id)).map(({ type, value }) => ({ type, value })),
  };
}

/** A search finds a list by its name. Lists that the person cannot see are not compared, or the refusal would reveal them. */
async function checkName(
  trx: Transaction,
  { actor }: Context,
  { id, name }: StoredWatchlist,
): Promise<void> {
  const others = (await storedWatchlists(trx)).filter(
    (other) => other.id !== id && covers(actor.scope, other.accounts),
  );
  if (others.some((other) => fold(other.name) === fold(name)))
    throw problem(409, "name: is that of another watchlist", { field: "name" });
}

function checkEnd({ now }: Context, expiresAt: number | undefined): void {
  if (expiresAt !== undefined && expiresAt <= now()) throw invalid("expiresAt", "is in the past");
}

/** The record goes to one account only if neither side of the change names another. */
function noteWatchlist(
  { note }: Context,
  before: StoredWatchlist | undefined,
  after: StoredWatchlist | undefined,
): Promise<void> {
  const sides = [before, after].filter((side) => side !== undefined);
  const [was, is] = [before, after].map(
    (side) =>
      side && {
        name: side.name,
        accounts: side.accounts,
        indicators: side.indicatorCount,
        expiresAt: toIso(side.expiresAt),
      },
  );
  return note({
    target: sides[0]?.id ?? null,
    account: sharedAccount(sides.map(({ accounts }) => accounts)),
    details: { name: (is ?? was)?.name, before: was, after: is },
  });
}

export async function createWatchlist(
  context: Context,
  { name, indicators: given, accounts, expiresAt }: WatchlistInput,
): Promise<Whole> {
  const { db, actor, now } = context;
  checkEnd(context, expiresAt);
  const indicators = await readGiven(given);
  const stored = {
    id: randomUUID(),
    name,
    accounts: await scopeOf(context, accounts),
    owner: actor.email,
    revision: 1,
    rangeSet: newRangeSet(now()),
    indicatorCount: indicators.length,
    createdAt: now(),
    expiresAt: expiresAt ?? now() + WATCHLIST_LASTS,
  };
  await writeRanges(db, stored.rangeSet, indicators, () => stored.createdAt);
  await inTransaction(db, WATCHLISTS_LOCK, async (trx) => {
    if ((await storedWatchlists(trx)).length >= limits.watchlists)
      throw problem(
        400,
        `Parapet holds at most ${limits.watchlists} watchlists. Delete one first.`,
      );
    await checkName(trx, context, stored);
    await saveWatchlist(trx, stored);
  }).finally(() => dropUnusedRanges(db, stored.rangeSet));
  await noteWatchlist(context, undefined, stored);
  return { ...(await shown(context, stored)), indicators };
}

/** An indicator that the list has already keeps the time at which it was added. */
async function writeReplacement(
  { db, actor, now }: Context,
  id: string,
  given: WatchlistInput["indicators"],
): Promise<Pick<StoredWatchlist, "rangeSet" | "indicatorCount">> {
  await findWatchlist(db, actor.scope, id);
  const kept = new Map((await indicatorsOf(db, id)).map((one) => [indicatorKey(one), one.addedAt]));
  const indicators = await readGiven(given);
  const rangeSet = newRangeSet(now());
  await writeRanges(db, rangeSet, indicators, (one) => kept.get(indicatorKey(one)) ?? now());
  return { rangeSet, indicatorCount: indicators.length };
}

export async function changeWatchlist(
  context: Context,
  id: string,
  {
    revision,
    name,
    indicators,
    accounts,
    expiresAt,
  }: Partial<WatchlistInput> & { revision?: number | undefined },
): Promise<Whole> {
  const { db, actor } = context;
  const scope = accounts && (await scopeOf(context, accounts));
  const replacement = indicators && (await writeReplacement(context, id, indicators));
  const [before, after] = await inTransaction(db, WATCHLISTS_LOCK, async (trx) => {
    const stored = await findWatchlist(trx, actor.scope, id);
    if (revision !== undefined && revision !== stored.revision)
      throw problem(
        409,
        "This watchlist has been changed since you saw it. Look at it again first.",
        { field: "revision" },
      );
    if (expiresAt !== stored.expiresAt) checkEnd(context, expiresAt);
    const changed = {
      ...stored,
      ...replacement,
      name: name ?? stored.name,
      accounts: scope ?? stored.accounts,
      owner: actor.email,
      revision: stored.revision + 1,
      expiresAt: expiresAt ?? stored.expiresAt,
    };
    if (changed.name !== stored.name) await checkName(trx, context, changed);
    await saveWatchlist(trx, changed);
    return [stored, changed] as const;
  }).finally(async () => replacement && dropUnusedRanges(db, replacement.rangeSet));
  await noteWatchlist(context, before, after);
  await dropUnusedRanges(db, before.rangeSet);
  return oneWatchlist(context, id);
}

export async function dropWatchlist(context: Context, id: string): Promise<Watchlist> {
  const stored = await findWatchlist(context.db, context.actor.scope, id);
  const last = await shown(context, stored);
  await noteWatchlist(context, stored, undefined);
  await inTransaction(context.db, WATCHLISTS_LOCK, (trx) => removeWatchlist(trx, stored));
  await dropUnusedRanges(context.db, stored.rangeSet);
  return last;
}
