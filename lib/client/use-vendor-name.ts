import { createContext, use } from "react";
import { namingVendor } from "@/lib/model/connections/vendor-name";
import { MeContext } from "./me";

/** The account that a page or a record is about. Undefined for all that the person reaches. */
export const AccountInView = createContext<string | undefined>(undefined);

/** Names the vendor in Parapet's own sentences about these accounts, or else those in view. */
export function useVendorName(accounts?: readonly string[]): (sentence: string) => string {
  const dialects = use(MeContext)?.dialects ?? {};
  const inView = use(AccountInView);
  const ids =
    accounts ?? (inView !== undefined && inView in dialects ? [inView] : Object.keys(dialects));
  return (sentence) =>
    namingVendor(
      sentence,
      ids.map((id) => dialects[id]),
    );
}
