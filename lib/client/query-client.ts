import { QueryClient } from "@tanstack/react-query";
import { SECOND } from "@/lib/model/time/time";
import { isTransient } from "./request";

export function createQueryClient(): QueryClient {
  return new QueryClient({
    defaultOptions: {
      // A console on this machine or network works when the browser believes it is offline.
      mutations: { networkMode: "always" },
      queries: {
        networkMode: "always",
        // A failure is shown at once, and then mends itself.
        retry: false,
        refetchInterval: ({ state }) => isTransient(state.error) && 5 * SECOND,
        refetchOnWindowFocus: false,
      },
    },
  });
}
