import { createContext, use } from "react";
import { MeContext } from "./me";

/** The account that a page or a record is about. Undefined for all that the person reaches. */
export const AccountInView = createContext<string | undefined>(undefined);

/**
 * Sentences are written with "the vendor". This names it if the given accounts, or else those in
 * view, are all on WatchGuard connections.
 */
export function useVendorName(): (sentence: string, accounts?: readonly string[]) => string {
  const dialects = use(MeContext)?.dialects ?? {};
  const inView = use(AccountInView);
  return (sentence, accounts) => {
    const ids =
      accounts ?? (inView !== undefined && inView in dialects ? [inView] : Object.keys(dialects));
    const isWatchGuard = ids.length > 0 && ids.every((id) => dialects[id] === "watchguard");
    return isWatchGuard ? sentence.replaceAll(/\b[Tt]he vendor\b/g, "WatchGuard") : sentence;
  };
}
