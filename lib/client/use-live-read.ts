import { hashKey, useQuery, useQueryClient, type UseQueryResult } from "@tanstack/react-query";
import { useDebounced } from "./use-debounced";

/** Longer than the key-repeat interval, so that holding `j` does not read every record it passes. */
const settlingTime = 250;

/**
 * Once a record has stayed open for a moment, reads it from the vendor and refetches the mirror's
 * copy.
 */
export function useLiveRead<Result>(
  mirrorKey: readonly unknown[],
  read: () => Promise<Result>,
): UseQueryResult<Result> {
  const client = useQueryClient();
  const key = hashKey(mirrorKey);
  const isSettled = useDebounced<string | null>(key, settlingTime, null) === key;
  return useQuery({
    queryKey: ["live", key],
    enabled: isSettled,
    refetchInterval: false,
    gcTime: 0,
    queryFn: async () => {
      const result = await read();
      // A slow response may be older than a write made meanwhile. The mirror knows which is newer.
      await client.invalidateQueries({ queryKey: mirrorKey });
      return result;
    },
  });
}
