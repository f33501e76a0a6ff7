import { z } from "zod";
import { limits } from "@/lib/model/limits";
import { formatCount } from "@/lib/model/text/words";
import { indicator, indicatorType } from "@/lib/model/watchlists/indicator";
import {
  hitSummary,
  indicatorHit,
  indicatorHitList,
  watchlist,
  watchlistList,
} from "@/lib/model/watchlists/watchlist";
import { accountLimit, momentInTime } from "@/lib/api/inputs";
import { listPage, listQuery, listRoute } from "@/lib/api/list-route";
import { route } from "@/lib/api/route";

const given = z.object({
  type: indicatorType,
  value: z.string(),
  selected: z
    .boolean()
    .optional()
    .describe("With false it is left out, as in what `/indicators/extract` gives"),
});

export type GivenIndicator = z.infer<typeof given>;

/** The count is checked first, so that too many are refused at once. */
const indicators = z
  .array(z.unknown())
  .max(limits.indicators, `is past the limit of ${formatCount(limits.indicators)}`)
  .pipe(z.array(given))
  .refine((all) => all.some(({ selected = true }) => selected), "is empty")
  .describe("Each is `{type, value}`");

const accounts = accountLimit.describe('"all" is all that you reach');

export const sweep = route({
  method: "POST",
  path: "/indicators/sweep",
  summary: "Look for indicators in incidents, events and missing patches",
  permission: "incidents:read",
  readsOnly: true,
  maxBytes: limits.advisoryBytes,
  query: listQuery.omit({ account: true }),
  body: z.strictObject({ indicators, accounts: accounts.default("all") }),
  response: z.intersection(
    listPage(indicatorHit),
    z.object({ summary: hitSummary.optional().describe("With the first page") }),
  ),
});

export const listWatchlists = listRoute({
  path: "/watchlists",
  summary: "List the watchlists whose accounts you all reach",
  permission: "incidents:read",
  list: watchlistList,
  item: watchlist,
});

const whole = watchlist.extend({ indicators: z.array(indicator) });

export const getWatchlist = route({
  method: "GET",
  path: "/watchlists/{id}",
  summary: "One watchlist, with its indicators",
  permission: "incidents:read",
  response: whole,
});

const watchlistInput = z.strictObject({
  name: z.string().trim().min(1, "is empty").max(200, "is longer than 200 characters"),
  indicators,
  accounts,
  expiresAt: momentInTime.optional().describe("By default in 90 days"),
});
export type WatchlistInput = z.infer<typeof watchlistInput>;

const change = {
  permission: "watchlists:manage",
  maxBytes: limits.advisoryBytes,
  response: whole,
} as const;

export const addWatchlist = route({
  ...change,
  method: "POST",
  path: "/watchlists",
  summary: "Keep watching for indicators. Hits from the past notify nobody",
  audit: "watchlist.added",
  body: watchlistInput,
  status: 201,
});

export const editWatchlist = route({
  ...change,
  method: "PATCH",
  path: "/watchlists/{id}",
  summary: "Change a watchlist. `indicators` replaces them all",
  audit: "watchlist.changed",
  body: watchlistInput
    .partial()
    .extend({ revision: z.int().optional().describe("As you saw it. A stale one is a 409") }),
});

export const deleteWatchlist = route({
  method: "DELETE",
  path: "/watchlists/{id}",
  summary: "Delete a watchlist",
  permission: "watchlists:manage",
  audit: "watchlist.deleted",
  response: watchlist,
});

export const listWatchlistHits = route({
  method: "GET",
  path: "/watchlists/{id}/hits",
  summary: "List where a watchlist's indicators are found, in the past too",
  permission: "incidents:read",
  list: indicatorHitList,
  query: listQuery,
  response: listPage(indicatorHit),
});

export const getWatchlistSummary = route({
  method: "GET",
  path: "/watchlists/{id}/summary",
  summary: "A watchlist's hits by indicator, account and device",
  permission: "incidents:read",
  query: listQuery.pick({ account: true }),
  response: hitSummary,
});
