import { QueryClient } from "@tanstack/react-query";
import { SECOND } from "@/lib/model/time/time";
import { isTransient } from "./request";

export function createQueryClient(): QueryClient {
  return new QueryClient({
    defaultOptions: {
      // A console on localhost or the LAN still works when the browser reports that it is offline.
      mutations: { networkMode: "always" },
      queries: {
        networkMode: "always",
        // Show a failure at once. A later refetch clears it.
        retry: false,
        refetchInterval: ({ state }) => isTransient(state.error) && 5 * SECOND,
        refetchOnWindowFocus: false,
      },
    },
  });
}
