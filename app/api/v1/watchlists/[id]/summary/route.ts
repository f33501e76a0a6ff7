import { getWatchlistSummary } from "@/lib/api/watchlists/watchlists";
import { handle } from "@/lib/server/core/http/handle";
import { watchlistSummary } from "@/lib/server/watchlists/hits";

export const GET = handle(getWatchlistSummary, (context, { params, query }) =>
  watchlistSummary(context, params.id, query.account),
);
