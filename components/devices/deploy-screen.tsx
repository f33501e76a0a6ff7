"use client";

import { Building2 } from "lucide-react";
import { useId, type ReactNode } from "react";
import { NotConnected } from "@/components/table/empty-list";
import { AccountName } from "@/components/ui/account-name";
import { EmptyState } from "@/components/ui/empty-state";
import { listConfigurations } from "@/lib/api/devices/deployment";
import { useCan, useMe, useHasSeveralAccounts } from "@/lib/client/me";
import { useAccount } from "@/lib/client/use-account";
import { useApiQuery } from "@/lib/client/use-api-query";
import { ConfigurationsCard } from "./configurations-card";
import { upstreamRead } from "./deploy-card";
import { InstallerCard } from "./installer-card";
import { LicencesCard } from "./licences-card";

/** Each account shown costs live calls. */
const MOST_AT_ONCE = 5;

function AccountCards({ account }: { account: string }): ReactNode {
  const id = useId();
  const configurations = useApiQuery(listConfigurations, { params: { account } }, upstreamRead);
  const mayDeploy = useCan("devices:deploy");
  return (
    <section aria-labelledby={id} className="space-y-2.5">
      <h2
        id={id}
        className={useHasSeveralAccounts() ? "text-lead font-semibold wrap-anywhere" : "sr-only"}
      >
        <AccountName id={account} />
      </h2>
      <div className="grid grid-cols-1 items-start gap-3 @3xl:grid-cols-2">
        <div className="space-y-3">
          <LicencesCard account={account} />
          {mayDeploy && <InstallerCard account={account} configurations={configurations} />}
        </div>
        <ConfigurationsCard account={account} configurations={configurations} />
      </div>
    </section>
  );
}

export function DeployScreen(): ReactNode {
  const chosen = useAccount();
  const { accounts } = useMe();
  const inView = chosen === undefined ? accounts.map(({ id }) => id) : [chosen];
  return (
    <div className="@container relative h-full space-y-5 overflow-y-auto px-5 pt-3.75 pb-5">
      <h1 className="mb-3 text-title font-semibold">Deploy</h1>
      {inView.length === 0 && <NotConnected />}
      {inView.length > MOST_AT_ONCE ? (
        <EmptyState icon={Building2} title="Choose an account">
          Licences, installers and configurations are read from the vendor for each account. Pick
          one in the account switcher.
        </EmptyState>
      ) : (
        inView.map((account) => <AccountCards key={account} account={account} />)
      )}
    </div>
  );
}
