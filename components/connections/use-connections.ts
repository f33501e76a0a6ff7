import { useQueryClient, type UseQueryResult } from "@tanstack/react-query";
import { listConnections } from "@/lib/api/connections";
import { revisionsQuery } from "@/lib/client/revisions";
import { queryKeyOf, useApiQuery } from "@/lib/client/use-api-query";
import { ACCOUNTS_REVISION } from "@/lib/model/connections/account";
import type { Connection } from "@/lib/model/connections/connection";
import { SECOND } from "@/lib/model/time/time";

/** A provider's accounts are looked for in the background, and a failure changes no revision. */
export function useConnections(): UseQueryResult<{ items: Connection[] }> {
  return useApiQuery(
    listConnections,
    {},
    { follows: ACCOUNTS_REVISION, refetchInterval: 5 * SECOND },
  );
}

/** To be awaited after a write. The revisions bring the person's own accounts up to date. */
export function useConnectionsRefresh(): () => Promise<void> {
  const client = useQueryClient();
  return async () => {
    await Promise.all([
      client.invalidateQueries({ queryKey: queryKeyOf(listConnections, {}) }),
      client.invalidateQueries({ queryKey: revisionsQuery.queryKey }),
    ]);
  };
}
