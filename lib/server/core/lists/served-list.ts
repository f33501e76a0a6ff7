import type { ListSource, CoveredAccounts } from "@/lib/db/lists/source";
import type { Freshness } from "@/lib/model/lists/list";
import type { Search } from "@/lib/model/search/parse";
import { toIso } from "@/lib/model/time/time";
import { narrowed } from "@/lib/server/core/accounts/accounts";
import type { ActorContext, Context } from "@/lib/server/core/context";

/** The accounts that a request covers, and the state of their data. */
export type ListCoverage = CoveredAccounts & Freshness;

/** What the one list handler needs to know of a list. */
export interface ServedList<Item> {
  source: ListSource<Item>;
  coverage: (
    context: ActorContext,
    account: string | undefined,
    search: Search,
  ) => Promise<ListCoverage>;
  /** Adds to the items what only some people may read. */
  forReader?: (context: Context, items: Item[]) => Promise<Item[]>;
  /** The fields that its CSV holds, which are also the headings. */
  csv: readonly (keyof Item & string)[];
  /** The accounts that a row of its CSV names, if not just the item's `account`. */
  accountsOf?: (item: Item) => readonly string[];
  /** Further columns, by heading, for what lies deeper in an item. */
  moreCsv?: Readonly<Record<string, (item: Item) => unknown>>;
}

/** For Parapet's own records, which are never stale and outlive an account's connection. */
export function ownCoverage(
  { actor, now }: ActorContext,
  only: string | undefined,
): Promise<ListCoverage> {
  narrowed(actor.scope, only);
  return Promise.resolve({ scope: actor.scope, only, asOf: toIso(now()), incomplete: [] });
}
