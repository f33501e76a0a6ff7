import {
  useInfiniteQuery,
  type InfiniteData,
  type UseInfiniteQueryResult,
} from "@tanstack/react-query";
import type { ResponseOf } from "@/lib/api/route";
import { sweep } from "@/lib/api/watchlists/watchlists";
import { call } from "@/lib/client/call";
import type { AccountScope } from "@/lib/model/people/people";
import type { Indicator } from "@/lib/model/watchlists/indicator";

export interface Sought {
  indicators: Indicator[];
  accounts: AccountScope;
}

export function useSweep(
  body: Sought,
  q: string,
): UseInfiniteQueryResult<InfiniteData<ResponseOf<typeof sweep>>> {
  return useInfiniteQuery({
    // The indicators are too many for a key. They stay as they are while a result is shown, and
    // the result is dropped as soon as it is not.
    queryKey: [sweep.path, body.accounts, q],
    gcTime: 0,
    queryFn: ({ pageParam, signal }) =>
      call(sweep, { query: { q, limit: 200, cursor: pageParam || undefined }, body }, signal),
    initialPageParam: "",
    getNextPageParam: ({ nextCursor }) => nextCursor,
  });
}
