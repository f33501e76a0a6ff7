import { useSyncExternalStore } from "react";

function watchFragment(listener: () => void): () => void {
  addEventListener("hashchange", listener);
  return () => removeEventListener("hashchange", listener);
}

/**
 * What follows the URL's `#`, or null on the server. A link that differs only in this does not load
 * the page again, so use it as the `key` of whatever was made from it.
 */
export function useFragment(): string | null {
  return useSyncExternalStore(
    watchFragment,
    () => location.hash.slice(1),
    () => null,
  );
}
