import { useSyncExternalStore } from "react";

const never = (): (() => void) => () => undefined;

/** False until React has hydrated the page. Before that, clicks do nothing. */
export function useHydrated(): boolean {
  return useSyncExternalStore(
    never,
    () => true,
    () => false,
  );
}
