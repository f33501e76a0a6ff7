import type { ReactNode } from "react";
import { useHasSeveralAccounts } from "@/lib/client/me";
import type { Gap } from "@/lib/model/list";
import { AccountList } from "./account-list";
import { Untrusted } from "./untrusted";

export interface SharedGap {
  reason: string;
  accounts: string[];
}

export function byReason(gaps: Gap[]): SharedGap[] {
  const accounts = new Map<string, Set<string>>();
  for (const { account, reason } of gaps) {
    accounts.set(reason, (accounts.get(reason) ?? new Set<string>()).add(account));
  }
  return [...accounts].map(([reason, ids]) => ({ reason, accounts: [...ids] }));
}

/** A reason, said once however many accounts share it. */
export function GapLine({ reason, accounts }: SharedGap): ReactNode {
  return (
    <p>
      {useHasSeveralAccounts() && (
        <>
          <AccountList ids={accounts} />
          {": "}
        </>
      )}
      <Untrusted>{reason}</Untrusted>
    </p>
  );
}
