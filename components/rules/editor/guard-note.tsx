import type { ReactNode } from "react";
import { AccountList } from "@/components/ui/account-list";
import { Notice } from "@/components/ui/notice";
import { ReadFailure } from "@/components/ui/read-failure";
import { listAccountProfiles } from "@/lib/api/accounts";
import { getAutomation } from "@/lib/api/rules";
import { useApiQuery } from "@/lib/client/use-api-query";
import { canAccess, type AccountScope } from "@/lib/model/people/people";
import { counted, formatCount } from "@/lib/model/text/words";
import type { MaxSeverity, RuleEffect } from "./rule-draft";

const closable: Record<MaxSeverity, string> = {
  medium: "low and medium incidents only",
  high: "low, medium and high incidents",
  critical: "incidents from low to critical",
};

function Note({ children }: { children: ReactNode }): ReactNode {
  return (
    <div className="space-y-1.5 rounded-lg border bg-sunken px-3.5 py-3 text-muted">{children}</div>
  );
}

function Consent({ accounts }: { accounts: AccountScope }): ReactNode {
  const { data, error, refetch } = useApiQuery(listAccountProfiles, {});
  if (error)
    return (
      <ReadFailure
        what="which accounts allow containment"
        reason={error.message}
        onRetry={refetch}
      />
    );
  const without = (data?.items ?? [])
    .filter(({ account, autoContain }) => canAccess(accounts, account) && !autoContain)
    .map(({ account }) => account);
  if (without.length === 0) return null;
  return (
    <Notice tone="warning">
      Automatic containment is off in <AccountList ids={without} />, so there the rule only asks for
      approval. An admin can allow it in an account’s profile.
    </Notice>
  );
}

function ContainNote({ accounts }: { accounts: AccountScope }): ReactNode {
  const caps = useApiQuery(getAutomation, {}).data;
  return (
    <>
      <Consent accounts={accounts} />
      <Note>
        <p>
          Isolates the incident’s own workstations and laptops, starts a scan, and always notifies.
          {caps &&
            ` All rules together isolate at most ${counted(caps.devicesPerAccount, "device")} an hour in each account, and ${formatCount(caps.devicesInAll)} in all.`}
        </p>
        <p>
          It asks for approval past the cap, for a server, a protected device or one released in the
          last 24 hours, and for an incident that is over an hour old or has been judged.
        </p>
      </Note>
    </>
  );
}

/** What the chosen action never does, whatever the search matches. */
export function GuardNote({ effect: { action, accounts } }: { effect: RuleEffect }): ReactNode {
  switch (action.kind) {
    case "close":
      return (
        <Note>
          Closes {closable[action.maxSeverity ?? "medium"]}, and none that is in an open case, is
          assigned, or was reopened by a person. One whose severity then rises is reopened.
        </Note>
      );
    case "assign":
      return (
        <Note>
          Assigns each incident once, when it arrives or changes. It leaves alone one that is
          assigned already.
        </Note>
      );
    case "notify":
      return (
        <Note>
          Notifies once for each incident, when it arrives or changes. It changes nothing.
        </Note>
      );
    case "contain":
      return <ContainNote accounts={accounts} />;
  }
}
