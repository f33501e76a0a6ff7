import type { ReactNode } from "react";
import { useHasSeveralAccounts } from "@/lib/client/me";
import type { Gap } from "@/lib/model/lists/list";
import { AcceptAbsence } from "./accept-absence";
import { AccountList } from "./account-list";
import { Untrusted } from "./untrusted";

export interface SharedGap extends Pick<Gap, "reason" | "doubted"> {
  accounts: string[];
}

export function byReason(gaps: Gap[]): SharedGap[] {
  const accounts = new Map<string, Set<string>>();
  for (const { account, reason } of gaps) {
    accounts.set(reason, (accounts.get(reason) ?? new Set<string>()).add(account));
  }
  const doubts = new Map(gaps.map(({ reason, doubted }) => [reason, doubted]));
  return [...accounts].map(([reason, ids]) => ({
    reason,
    accounts: [...ids],
    doubted: doubts.get(reason),
  }));
}

/** A reason, said once however many accounts share it. */
export function GapLine({ reason, accounts, doubted }: SharedGap): ReactNode {
  return (
    <p>
      {useHasSeveralAccounts() && (
        <>
          <AccountList ids={accounts} />
          {": "}
        </>
      )}
      <Untrusted>{reason}</Untrusted>
      {doubted && <AcceptAbsence list={doubted} accounts={accounts} reason={reason} />}
    </p>
  );
}
