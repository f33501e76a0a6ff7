import { useSyncExternalStore } from "react";

const never = (): (() => void) => () => undefined;

/** False until the page's scripts have taken over, when a click would still do nothing. */
export function useHydrated(): boolean {
  return useSyncExternalStore(
    never,
    () => true,
    () => false,
  );
}
