import type { KeyboardEvent, ReactNode } from "react";
import { takesOverTyping } from "@/components/ui/deferred";
import { accountsMatching } from "@/lib/model/connections/account";

export interface ChoicesProps {
  accounts: { id: string; name: string }[];
  chosen: string;
  text: string;
  onType: (text: string) => void;
  onChoose: (id: string) => void;
}

export const accountInput = {
  ...takesOverTyping,
  placeholder: "Find an account",
  className: "h-9 w-full border-b px-3 outline-none",
};

/** Receives typing until the list of accounts has loaded. */
export function AccountStandIn({
  accounts,
  chosen,
  text,
  onType,
  onChoose,
}: ChoicesProps): ReactNode {
  function onKeyDown(event: KeyboardEvent): void {
    if (event.key !== "Enter" || event.nativeEvent.isComposing) return;
    event.preventDefault();
    // The one that the list would have highlighted.
    const id = text === "" ? chosen : accountsMatching(accounts, text)[0]?.id;
    if (id !== undefined) onChoose(id);
  }
  return (
    <input
      {...accountInput}
      aria-label="Find an account"
      value={text}
      onChange={({ target }) => onType(target.value)}
      onKeyDown={onKeyDown}
    />
  );
}
