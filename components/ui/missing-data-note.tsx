import { TriangleAlert } from "lucide-react";
import { createContext, use, type ReactNode } from "react";
import { useAccountNames, useHasSeveralAccounts } from "@/lib/client/me";
import { useVendorName } from "@/lib/client/use-vendor-name";
import { MAX_NAMED } from "@/lib/model/connections/account";
import type { MissingData } from "@/lib/model/lists/list";
import { reveal } from "@/lib/model/text/hidden-characters";
import { counted } from "@/lib/model/text/words";
import { AcceptAbsence } from "./accept-absence";
import { byReason, MissingDataLine } from "./missing-data-line";
import { Untrusted } from "./untrusted";

/** One sentence for each reason, which names its accounts if the person has several. */
function useMissingDataLines(missing: MissingData[]): string[] {
  const withVendor = useVendorName();
  const nameOf = useAccountNames();
  const hasSeveralAccounts = useHasSeveralAccounts();
  return byReason(missing).map(({ reason, accounts }) => {
    const who =
      accounts.length > MAX_NAMED
        ? counted(accounts.length, "account")
        : accounts.map(nameOf).join(", ");
    const why = withVendor(reason, accounts);
    return hasSeveralAccounts ? `${who}: ${why}` : why;
  });
}

/** Why a figure with this missing data is a dash. */
export function useMissingDataReason(missing: MissingData[]): string {
  return (
    reveal(useMissingDataLines(missing).slice(0, MAX_NAMED).join(" ")) ||
    "It has not been read yet."
  );
}

/** True where the bar of a first sync stands in for each card's warning. */
export const ShowsFirstSync = createContext(false);

/** What the top of the page warns of, which the cards below it do not repeat. */
export const WarnedOf = createContext<MissingData[]>([]);

function useUnmentioned(missing: MissingData[]): MissingData[] {
  const keyOf = ({ account, reason }: MissingData): string => `${account} ${reason}`;
  const mentioned = new Set(use(WarnedOf).map(keyOf));
  const showsFirstSync = use(ShowsFirstSync);
  return missing.filter((one) => !(one.firstRead && showsFirstSync) && !mentioned.has(keyOf(one)));
}

/** What a card lacks. It is two lines at most until it is opened, so that the card keeps its size. */
export function MissingDataNote({ missing: all }: { missing: MissingData[] }): ReactNode {
  const missing = useUnmentioned(all);
  const [first, ...others] = useMissingDataLines(missing);
  const [lead] = byReason(missing);
  if (first === undefined) return null;
  return (
    <details className="group relative text-small wrap-anywhere text-warning">
      <summary className="flex min-h-6 cursor-pointer gap-1.5 py-1">
        <TriangleAlert className="mt-px" />
        <span className="line-clamp-2 group-open:line-clamp-none">
          <span className="font-medium underline decoration-dotted underline-offset-2">
            Incomplete{others.length > 0 && ` for ${others.length + 1} reasons`}.
          </span>{" "}
          <Untrusted>{first}</Untrusted>
        </span>
      </summary>
      <div className="max-h-40 space-y-1 overflow-y-auto pl-5">
        {lead?.doubted && lead.accounts.length <= MAX_NAMED && (
          <AcceptAbsence list={lead.doubted} accounts={lead.accounts} reason={lead.reason} />
        )}
        {byReason(missing)
          .filter(({ accounts }, index) => index > 0 || accounts.length > MAX_NAMED)
          .map((missingData) => (
            <MissingDataLine key={missingData.reason} {...missingData} />
          ))}
      </div>
    </details>
  );
}
