import { z } from "zod";
import { listPage, type ListQuery, type ListRoute } from "@/lib/api/list-route";
import { limits } from "@/lib/model/limits";
import { keyOf, recordKey, type ListDefinition, type ListPage } from "@/lib/model/lists/list";
import { confinedTo } from "@/lib/model/search/edit";
import { quote } from "@/lib/model/search/tokens";
import { call } from "./call";
import type { Identified, Recheck } from "./stable-list";

/** What decides a list's rows and their order. */
export interface ListView extends Pick<ListQuery, "q" | "account" | "sort"> {
  /** A search term that applies to every row but is not shown in the search box. */
  within?: string;
}

/** The API query for a view. */
export function queryOf(
  list: ListDefinition,
  { within, ...view }: ListView,
): Omit<ListView, "within"> {
  return within === undefined ? view : { ...view, q: confinedTo(view.q, list, within) };
}

/** Reads pages from the top until it has `count` rows, and returns them as one page. */
export async function readFirstRows<Item>(
  route: ListRoute<Item>,
  view: ListView,
  count: number,
): Promise<ListPage<Item>> {
  const query = { ...queryOf(route.list, view), limit: limits.pageSize };
  let whole = await call(route, { query });
  while (whole.nextCursor !== null && whole.items.length < count) {
    const page = await call(route, { query: { ...query, cursor: whole.nextCursor } });
    whole = { ...page, items: [...whole.items, ...page.items] };
  }
  return whole;
}

const keysPage = listPage(recordKey).and(z.object({ revisions: z.record(z.string(), z.number()) }));

/** The key of every row that matches at this moment, and each account's revision of the list. */
export function readKeys(
  route: ListRoute<unknown>,
  view: ListView,
  signal?: AbortSignal,
): Promise<z.infer<typeof keysPage>> {
  return call(
    { ...route, response: keysPage },
    { query: { ...queryOf(route.list, view), format: "ids" } },
    signal,
  );
}

/** Builds the fewest searches that find these ids within `q` and fit the length limit. */
function searchesFor(ids: string[], q: string): string[] {
  const search = `${q && `(${q}) `}id:${ids.map(quote).join(",")}`;
  if (search.length <= limits.queryCharacters || ids.length === 1) return [search];
  const half = Math.ceil(ids.length / 2);
  return [...searchesFor(ids.slice(0, half), q), ...searchesFor(ids.slice(half), q)];
}

/** Re-reads some rows by id, so the cost does not depend on how far down the list they are. */
export async function recheck<Item extends Identified>(
  route: ListRoute<Item>,
  view: ListView,
  items: Item[],
  signal: AbortSignal,
): Promise<Recheck<Item>> {
  const { q, account } = queryOf(route.list, view);
  const find = async (wanted: Item[], within: string): Promise<Item[]> => {
    if (wanted.length === 0) return [];
    const ids = wanted.map(({ id }) => id);
    const pages = searchesFor(ids, within).map((search) =>
      call(route, { query: { q: search, account, limit: limits.pageSize } }, signal),
    );
    return (await Promise.all(pages)).flatMap((page) => page.items);
  };
  const matching = await find(items, q.trim());
  const found = new Set(matching.map(keyOf));
  const missing = items.filter((item) => !found.has(keyOf(item)));
  return { keys: items.map(keyOf), matching, others: await find(missing, "") };
}
