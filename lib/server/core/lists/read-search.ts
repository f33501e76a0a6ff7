import { accountsIn } from "@/lib/db/connections/connections";
import { storedWatchlists } from "@/lib/db/watchlists/watchlists";
import { ACCOUNT, type FacetCount, type ListDefinition } from "@/lib/model/lists/list";
import type { AccountScope } from "@/lib/model/people/people";
import { accountChoices, withAccountIds } from "@/lib/model/search/account-terms";
import { mentions, parseSearch, type Search } from "@/lib/model/search/parse";
import { WATCHLIST, withWatchlistIds } from "@/lib/model/watchlists/watchlist-terms";
import type { ActorContext } from "@/lib/server/core/context";

/** Parses a search and looks up the accounts and watchlists that it names. Throws a 400 that says what is wrong. */
export async function readSearch(
  { db, actor, now }: ActorContext,
  list: ListDefinition,
  q: string,
  scope: AccountScope = actor.scope,
): Promise<Search> {
  let search = parseSearch(q, list, { now: now(), me: actor.email });
  if (mentions(search, WATCHLIST))
    search = withWatchlistIds(search, await storedWatchlists(db), actor.scope, now());
  return mentions(search, ACCOUNT) ? withAccountIds(search, await accountsIn(db, scope)) : search;
}

/** Names counts that were made by account id. The audit also holds ids that never were an account's. */
export async function withAccountNames<Count extends Pick<FacetCount, "value">>(
  { db, actor }: ActorContext,
  counts: readonly Count[],
): Promise<(Count & Pick<FacetCount, "label">)[]> {
  const choices = accountChoices(await accountsIn(db, actor.scope));
  return counts.flatMap((count) => {
    const choice = choices.get(count.value);
    return choice ? { ...count, ...choice } : [];
  });
}
