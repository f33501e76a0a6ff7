import { useEffect, useRef } from "react";

/**
 * Refetches a query when a revision changes. A fetch in flight is left to finish, since frequent
 * changes could otherwise starve it, and is then repeated, since it may have missed the change.
 */
export function useRefetchOnRevision(
  revision: number | string | undefined,
  { isFetching, refetch }: { isFetching: boolean; refetch: () => unknown },
  enabled = true,
): void {
  const followed = useRef(revision);
  useEffect(() => {
    if (!enabled || isFetching || followed.current === revision) return;
    followed.current = revision;
    void refetch();
  }, [enabled, isFetching, refetch, revision]);
}
