import type { ReactNode } from "react";
import { useAccountNames, useHasSeveralAccounts } from "@/lib/client/me";
import { Untrusted } from "./untrusted";

export function AccountName({ id }: { id: string }): ReactNode {
  return <Untrusted>{useAccountNames()(id)}</Untrusted>;
}

interface MentionProps {
  id: string;
  before?: string;
  after?: string;
}

/** The name, with the words that join it to its line. Someone with one account sees none of it. */
export function AccountMention({ id, before, after }: MentionProps): ReactNode {
  if (!useHasSeveralAccounts()) return null;
  return (
    <>
      {before}
      <AccountName id={id} />
      {after}
    </>
  );
}
