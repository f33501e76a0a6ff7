import { searchErrorOf } from "@/lib/client/request";
import type { ListPage } from "@/lib/model/lists/list";
import type { Permission } from "@/lib/model/people/people";
import { messageOf } from "@/lib/model/problem";
import { carriesOver } from "@/lib/model/search/edit";
import { caseSearchFor, searchesFor, type ListSearch } from "@/lib/model/search/global-search";
import type { SearchInput } from "@/lib/model/search/recognise";
import { SECOND } from "@/lib/model/time/time";
import { areas, type Match } from "./palette-areas";

const MATCHES_SHOWN = 4;
/** How long a slow list may hold up the next. */
const MAX_WAIT = SECOND;
const GIVE_UP_AFTER = 15 * SECOND;

export type SearchResult = ListSearch &
  (
    | { page: ListPage<Match> }
    | { failure: string }
    /** The list does not understand the search, and this is why. */
    | { searchError: string }
  );

/** Leaves out the lists that the person may not read, and those that lack a field of the search. */
export function permittedSearches(sought: SearchInput, permissions: Permission[]): ListSearch[] {
  const mayRead = ({ area }: ListSearch): boolean =>
    permissions.some((granted) => granted === areas[area].route.permission);
  const permitted = searchesFor(sought).filter(mayRead);
  if (sought.kind !== "text") return permitted;
  const fitting = permitted.filter(({ area, q }) => carriesOver(q, areas[area].route.list));
  const byNumber = caseSearchFor(sought.value);
  if (byNumber && mayRead(byNumber))
    return [byNumber, ...fitting.filter(({ area }) => area !== byNumber.area)];
  // If it fits none, their refusals say what is wrong with it.
  return fitting.length > 0 ? fitting : permitted;
}

async function ask(
  search: ListSearch,
  account: string | undefined,
  cancelled: AbortSignal,
): Promise<SearchResult> {
  const late = AbortSignal.timeout(GIVE_UP_AFTER);
  const query = { q: search.q, account, limit: MATCHES_SHOWN };
  try {
    const page = await areas[search.area].find(query, AbortSignal.any([cancelled, late]));
    return { ...search, page };
  } catch (error) {
    const searchError = searchErrorOf(error);
    if (searchError) return { ...search, searchError };
    return { ...search, failure: late.aborted ? "It took too long." : messageOf(error) };
  }
}

/**
 * Asks one list after another. SQLite would answer them in turn anyway, and cannot be stopped once
 * it has begun; this way, the next key spares it all the rest.
 */
export async function askInTurn(
  searches: ListSearch[],
  account: string | undefined,
  cancelled: AbortSignal,
  onResult: (result: SearchResult) => void,
): Promise<void> {
  for (const search of searches) {
    if (cancelled.aborted) return;
    const finished = ask(search, account, cancelled).then((result) => {
      if (!cancelled.aborted) onResult(result);
    });
    await Promise.race([finished, new Promise((resolve) => setTimeout(resolve, MAX_WAIT))]);
  }
}
