import type { UseQueryResult } from "@tanstack/react-query";
import type { ResponseOf } from "@/lib/api/route";
import { getWatchlist } from "@/lib/api/watchlists/watchlists";
import { useCan, useMe } from "@/lib/client/me";
import { useApiQuery } from "@/lib/client/use-api-query";
import { roleDescriptions } from "@/lib/model/people/people";
import { watchlistList } from "@/lib/model/watchlists/watchlist";

export type WholeWatchlist = ResponseOf<typeof getWatchlist>;

export function useWatchlist(id: string): UseQueryResult<WholeWatchlist> {
  return useApiQuery(getWatchlist, { params: { id } }, { follows: watchlistList.name });
}

/** Why this person cannot save or change a watchlist, if they cannot. */
export function useSaveDisabledReason(): string | false {
  const { label } = roleDescriptions[useMe().role];
  return !useCan("watchlists:manage") && `The ${label} role cannot save or change watchlists.`;
}
