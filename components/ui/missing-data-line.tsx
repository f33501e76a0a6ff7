import type { ReactNode } from "react";
import { useHasSeveralAccounts } from "@/lib/client/me";
import type { MissingData } from "@/lib/model/lists/list";
import { AccountList } from "./account-list";
import { deferred } from "./deferred";
import { ServerMessage } from "./vendor-text";

const AcceptAbsence = deferred(async () => (await import("./accept-absence")).AcceptAbsence);

export interface SharedMissingData extends Pick<MissingData, "reason" | "doubted"> {
  accounts: string[];
}

export function byReason(missing: MissingData[]): SharedMissingData[] {
  const accounts = new Map<string, Set<string>>();
  for (const { account, reason } of missing) {
    accounts.set(reason, (accounts.get(reason) ?? new Set<string>()).add(account));
  }
  const doubts = new Map(missing.map(({ reason, doubted }) => [reason, doubted]));
  return [...accounts].map(([reason, ids]) => ({
    reason,
    accounts: [...ids],
    doubted: doubts.get(reason),
  }));
}

/** A reason, said once however many accounts share it. */
export function MissingDataLine({ reason, accounts, doubted }: SharedMissingData): ReactNode {
  return (
    <p>
      {useHasSeveralAccounts() && (
        <>
          <AccountList ids={accounts} />
          {": "}
        </>
      )}
      <ServerMessage accounts={accounts}>{reason}</ServerMessage>
      {doubted && <AcceptAbsence list={doubted} accounts={accounts} reason={reason} />}
    </p>
  );
}
