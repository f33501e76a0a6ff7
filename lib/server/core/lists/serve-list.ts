import { setImmediate as nextRound } from "node:timers/promises";
import type { ListQuery as ListRequest } from "@/lib/api/list-route";
import { accountsIn } from "@/lib/db/connections/connections";
import { facetsOf } from "@/lib/db/lists/facets";
import { ListQuery } from "@/lib/db/lists/query";
import type { ListSource, CoveredAccounts } from "@/lib/db/lists/source";
import { revisionsByAccount } from "@/lib/db/sync/revisions";
import { ACCOUNT, facetFields, type ListDefinition, type ListPage } from "@/lib/model/lists/list";
import { invalid } from "@/lib/model/problem";
import { requiredAccounts } from "@/lib/model/search/account-terms";
import { suggestion } from "@/lib/model/search/conditions";
import type { ActorContext, Context } from "@/lib/server/core/context";
import { ACCOUNT_NAME, BYTE_ORDER_MARK, csvLines, csvResponse } from "./csv";
import { readSearch, withAccountNames } from "./read-search";
import type { ListCoverage, ServedList } from "./served-list";

function facetNames(list: ListDefinition, wanted: string): string[] {
  const known = facetFields(list);
  if (["true", "1", "all"].includes(wanted)) return known;
  if (["false", "0"].includes(wanted)) return [];
  const names = [...new Set(wanted.split(",").map((name) => name.trim()))];
  const unknown = names.find((name) => !known.includes(name));
  if (unknown === undefined) return names;
  throw invalid("facets", `there is no facet "${unknown}". ${suggestion(unknown, known)}`);
}

const ROWS_AT_ONCE = 1_000;

function ownAccount(item: unknown): string[] {
  const account = item instanceof Object && "account" in item ? item.account : null;
  return typeof account === "string" ? [account] : [];
}

/** Page by page, so that a long export neither fills memory nor holds the database. */
async function csvStream<Item>(
  context: Context,
  query: ListQuery<Item>,
  { csv, moreCsv = {}, forReader, accountsOf = ownAccount }: ServedList<Item>,
  sort: string | undefined,
): Promise<ReadableStream<Uint8Array>> {
  const encoder = new TextEncoder();
  const limit = ROWS_AT_ONCE;
  const accounts = await accountsIn(context.db, context.actor.scope);
  const names = new Map(accounts.map(({ id, name }) => [id, name]));
  // Read before the response starts, so that a bad request still gets an error status.
  let page = await query.page({ sort, limit });
  return new ReadableStream({
    start: (stream) =>
      stream.enqueue(
        encoder.encode(
          BYTE_ORDER_MARK + csvLines([[...csv, ...Object.keys(moreCsv), ACCOUNT_NAME]]),
        ),
      ),
    async pull(stream) {
      const items = (await forReader?.(context, page.items)) ?? page.items;
      const rows = items.map((item) => [
        ...csv.map((field) => item[field]),
        ...Object.values(moreCsv).map((cell) => cell(item)),
        accountsOf(item).flatMap((id) => names.get(id) ?? []),
      ]);
      stream.enqueue(encoder.encode(csvLines(rows)));
      if (page.nextCursor === null) {
        stream.close();
        return;
      }
      // Other requests are served between two pages.
      await nextRound();
      page = await query.page({ sort, limit, cursor: page.nextCursor });
    },
  });
}

export async function openList<Item>(
  context: ActorContext,
  { source, coverage }: ServedList<Item>,
  { q, account }: Pick<ListRequest, "q" | "account">,
): Promise<ListCoverage & { query: ListQuery<Item> }> {
  const search = await readSearch(context, source.list, q);
  let covered = await coverage(context, account, search);
  const required = account === undefined ? requiredAccounts(search) : undefined;
  if (required) {
    // Only their data can be missing. The scope stays, since the facet counts the others too.
    const actor = { ...context.actor, scope: required };
    const { scope, asOf, incomplete } = await coverage({ ...context, actor }, undefined, search);
    if (scope !== "all" && scope.length === 0)
      throw invalid("q", "the account that it names is switched off, or no longer connected.");
    covered = { ...covered, asOf, incomplete };
  }
  return {
    ...covered,
    query: await ListQuery.open(context, source, { ...covered, now: context.now() }, search),
  };
}

/** For a count within accounts whose state is known already. */
export async function queryWithin<Item>(
  context: Context,
  source: ListSource<Item>,
  covered: CoveredAccounts,
  q: string,
): Promise<ListQuery<Item>> {
  const search = await readSearch(context, source.list, q);
  return ListQuery.open(context, source, { ...covered, now: context.now() }, search);
}

export async function listPage<Item>(
  context: Context,
  served: ServedList<Item>,
  request: Omit<ListRequest, "format">,
): Promise<ListPage<Item>> {
  const names = facetNames(served.source.list, request.facets ?? "false");
  const { query, asOf, incomplete } = await openList(context, served, request);
  const [page, total] = await Promise.all([query.page(request), query.total()]);
  if (served.forReader) page.items = await served.forReader(context, page.items);
  if (names.length === 0) return { ...page, total, asOf, incomplete };
  const facets = await facetsOf(query, names);
  if (facets[ACCOUNT]) facets[ACCOUNT] = await withAccountNames(context, facets[ACCOUNT]);
  return { ...page, total, asOf, incomplete, facets };
}

/** Serves any list in any of its formats. */
export async function serveList<Item>(
  context: Context,
  served: ServedList<Item>,
  request: ListRequest,
): Promise<ListPage<Item> | Response> {
  if (request.format === "json") return listPage(context, served, request);
  const { query, scope, asOf, incomplete } = await openList(context, served, request);
  if (request.format === "ids") {
    // Read first, so that whatever changes during the search counts as changed since.
    const revisions = await revisionsByAccount(context.db, scope, served.source.list.name);
    const items = await query.keys(request.sort);
    return Response.json({
      items,
      total: items.length,
      nextCursor: null,
      asOf,
      incomplete,
      revisions,
    });
  }
  const download = { name: served.source.list.name, now: context.now(), incomplete };
  // One account's export may go to that customer, so it holds only what they could be shown.
  const named = request.account === undefined ? requiredAccounts(query.search) : [request.account];
  const only = named?.length === 1 ? named : context.actor.scope;
  const reader = { ...context, actor: { ...context.actor, scope: only } };
  return csvResponse(download, await csvStream(reader, query, served, request.sort));
}
