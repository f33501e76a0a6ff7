import type { ListSource } from "@/lib/db/list/source";
import type { Freshness } from "@/lib/model/list";
import type { AccountScope } from "@/lib/model/people";
import type { Context } from "@/lib/server/setup/context";

/** The accounts that a request covers, and the state of their data. */
export interface Reach extends Freshness {
  scope: AccountScope;
}

/** What the one list handler needs to know of a list. */
export interface ServedList<Item> {
  source: ListSource<Item>;
  reach: (context: Context, account: string | undefined) => Promise<Reach>;
  /** The members that its CSV holds, which are also the headings. */
  csv: readonly (keyof Item & string)[];
}
