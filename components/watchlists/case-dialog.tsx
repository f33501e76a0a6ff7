import { useState, type ReactNode } from "react";
import { MakeCaseForm } from "@/components/incidents/case-forms";
import { AccountName } from "@/components/ui/account-name";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { TextLink } from "@/components/ui/text-link";
import { useInAccount } from "@/lib/client/me";
import { casePath } from "@/lib/model/record-paths";
import { counted, formatCount } from "@/lib/model/text/words";
import type { HitSummary } from "@/lib/model/watchlists/watchlist";

interface Props {
  incidents: HitSummary["openIncidents"];
  onClose: () => void;
}

function InAccount({ account, incidents, onClose }: Props & { account: string }): ReactNode {
  const free = incidents.filter((one) => one.case === null).map(({ id }) => id);
  const cases = [...new Set(incidents.flatMap((one) => one.case ?? []))];
  const taken = incidents.length - free.length;
  return (
    <>
      {taken > 0 && (
        <p className="max-h-40 overflow-y-auto">
          {counted(taken, "open incident is", "open incidents are")} in a case already
          {free.length > 0 && ", and left out"}:{" "}
          {cases.map((id, index) => (
            <span key={id}>
              {index > 0 && ", "}
              <TextLink href={casePath({ account, id })}>case {id}</TextLink>
            </span>
          ))}
          .
        </p>
      )}
      {free.length > 0 && <MakeCaseForm account={account} incidents={free} onDone={onClose} />}
    </>
  );
}

/** A case holds incidents of one account, so with several the account is chosen first. */
export function CaseDialog({ incidents, onClose }: Props): ReactNode {
  const accounts = [...new Set(incidents.map(({ account }) => account))];
  const [account, setAccount] = useState(accounts.length === 1 ? accounts[0] : undefined);
  const inAccount = useInAccount(account ?? "");
  const of = (id: string): Props["incidents"] => incidents.filter((one) => one.account === id);
  if (account !== undefined)
    return (
      <Dialog title={`Make a case${inAccount}`} onClose={onClose}>
        <InAccount account={account} incidents={of(account)} onClose={onClose} />
      </Dialog>
    );
  return (
    <Dialog title="Make a case" onClose={onClose}>
      <p className="-mt-2.5 text-muted">A case holds incidents of one account. Choose which.</p>
      <ul aria-label="Accounts" className="divide-y overflow-y-auto">
        {accounts.map((id) => (
          <li key={id} className="flex flex-wrap items-center justify-between gap-2 p-1">
            <Button onClick={() => setAccount(id)}>
              <AccountName id={id} />
            </Button>
            <span className="text-muted">
              {formatCount(of(id).filter((one) => one.case === null).length)} of{" "}
              {counted(of(id).length, "open incident")} in no case
            </span>
          </li>
        ))}
      </ul>
    </Dialog>
  );
}
