import { covers, type AccountScope } from "@/lib/model/people/people";
import { invalid } from "@/lib/model/problem";
import { finderOf } from "@/lib/model/search/account-terms";
import type { Search } from "@/lib/model/search/parse";

export const WATCHLIST = "watchlist";

interface Named {
  id: string;
  name: string;
  accounts: AccountScope;
  expiresAt: number;
}

/**
 * The search with ids in its `watchlist:` terms, which may name only lists that the reader can see.
 * A list that has ended matches nothing.
 */
export function withWatchlistIds(
  search: Search,
  all: readonly Named[],
  reader: AccountScope,
  now: number,
): Search {
  const visible = all.filter(({ accounts }) => covers(reader, accounts));
  const find = finderOf(visible);
  const live = new Set(visible.filter(({ expiresAt }) => expiresAt > now).map(({ id }) => id));
  const on = (ids: Iterable<string>): Search => ({
    type: "field",
    field: WATCHLIST,
    conditions: [{ type: "oneOf", values: [...ids].filter((id) => live.has(id)) }],
  });
  function resolved(term: Search): Search {
    if (term.type === "word") return term;
    if (term.type === "not") return { ...term, of: resolved(term.of) };
    if (term.type !== "field") return { ...term, of: term.of.map(resolved) };
    if (term.field !== WATCHLIST) return term;
    const of = term.conditions.map((condition): Search => {
      if (condition.type === "empty") return { type: "not", of: on(live) };
      const ids = find(condition);
      if (ids.length > 0 || condition.type !== "equals") return on(ids);
      throw invalid(
        "q",
        `no watchlist that you may see is named "${condition.value}". Put a name with spaces in quotes.`,
      );
    });
    return { type: "any", of };
  }
  return resolved(search);
}
