import { hashKey, useQuery, useQueryClient, type UseQueryResult } from "@tanstack/react-query";
import { useDebounced } from "./use-debounced";

/** Longer than the gap between the steps of a held `j`. */
const settlingTime = 250;

/** Reads a record from the upstream once it has stayed open, and then the mirror's copy again. */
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
      // A slow answer may be older than a write made meanwhile. The mirror knows which is newer.
      await client.invalidateQueries({ queryKey: mirrorKey });
      return result;
    },
  });
}
