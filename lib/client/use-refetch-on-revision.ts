import { useEffect, useRef } from "react";

/**
 * Reads a query again when a revision changes. A read under way is neither cancelled, which could
 * starve it, nor trusted to hold the change.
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
