import type { ReactNode } from "react";
import { takesOverTyping } from "@/components/ui/deferred";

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

/** Takes the keys until the list of accounts has loaded. */
export function AccountStandIn({ text, onType }: ChoicesProps): ReactNode {
  return (
    <input
      {...accountInput}
      aria-label="Find an account"
      value={text}
      onChange={({ target }) => onType(target.value)}
    />
  );
}
