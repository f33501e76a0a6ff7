import { useState, type ReactNode } from "react";
import { useAccountNames } from "@/lib/client/me";
import { MAX_NAMED } from "@/lib/model/connections/account";
import { formatCount } from "@/lib/model/text/words";
import { AccountName } from "./account-name";
import { Untrusted } from "./untrusted";

/** Names a few accounts, and the rest when asked. */
export function AccountList({ ids }: { ids: readonly string[] }): ReactNode {
  const nameOf = useAccountNames();
  const [isOpen, setOpen] = useState(false);
  const rest = ids.slice(MAX_NAMED);
  return (
    <span>
      {ids.slice(0, MAX_NAMED).map((id, index) => (
        <span key={id}>
          {index > 0 && ", "}
          <AccountName id={id} />
        </span>
      ))}
      {rest.length > 0 && (
        <>
          {" and "}
          <button
            type="button"
            aria-expanded={isOpen}
            className="underline decoration-dotted underline-offset-2"
            onClick={() => setOpen(!isOpen)}
          >
            {formatCount(rest.length)} more
          </button>
        </>
      )}
      {isOpen && (
        <span tabIndex={0} className="block max-h-24 overflow-y-auto font-normal">
          <Untrusted>{rest.map(nameOf).join(", ")}</Untrusted>
        </span>
      )}
    </span>
  );
}
