import type { ReactNode } from "react";
import { AccountMention } from "@/components/ui/account-name";

/** Above a record: its badge, and whose it is. */
export function StatusCaption({
  account,
  children,
}: {
  account: string;
  children: ReactNode;
}): ReactNode {
  return (
    <>
      {children}
      <span className="truncate">
        <AccountMention id={account} />
      </span>
    </>
  );
}
