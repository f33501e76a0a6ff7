import { useState, type ReactNode } from "react";
import { accountsMatching, type Account } from "@/lib/model/connections/account";

/** Up to this many accounts need no filter. */
const MOST_UNFILTERED = 8;

interface AccountFilter<Item> {
  /** Null while the list is short. */
  box: ReactNode;
  matching: Item[];
  /** Shown in place of the list if nothing matches; otherwise null. */
  noMatch: ReactNode;
}

export function useAccountFilter<Item extends Account>(accounts: Item[]): AccountFilter<Item> {
  const [text, setText] = useState("");
  if (accounts.length <= MOST_UNFILTERED) return { box: null, matching: accounts, noMatch: null };
  const matching = accountsMatching(accounts, text);
  return {
    matching,
    box: (
      <input
        type="search"
        aria-label="Filter accounts"
        placeholder="Filter by name or id"
        autoComplete="off"
        className="h-7.5 w-48 min-w-0 field px-2.5"
        value={text}
        onChange={({ target }) => setText(target.value)}
        // In a dialog, Enter would submit the form.
        onKeyDown={(event) => event.key === "Enter" && event.preventDefault()}
      />
    ),
    noMatch:
      matching.length > 0 ? null : (
        <p role="status" className="rounded-lg border px-3.5 py-2 wrap-anywhere text-muted">
          No account matches “{text.trim()}”.
        </p>
      ),
  };
}
