import { listWatchlistHits } from "@/lib/api/watchlists/watchlists";
import { handle } from "@/lib/server/core/http/handle";
import { watchlistHits } from "@/lib/server/watchlists/hits";

export const GET = handle(listWatchlistHits, (context, { params, query }) =>
  watchlistHits(context, params.id, query),
);
