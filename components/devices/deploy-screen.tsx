"use client";

import { Building2 } from "lucide-react";
import { useId, type ReactNode } from "react";
import { NotConnected } from "@/components/table/empty-list";
import { AccountName } from "@/components/ui/account-name";
import { Badge } from "@/components/ui/badge";
import { CellText } from "@/components/ui/cell-text";
import { ConsoleLink } from "@/components/ui/console-link";
import { EmptyState } from "@/components/ui/empty-state";
import { Expiry } from "@/components/ui/expiry";
import { Fact, Facts } from "@/components/ui/facts";
import { Figure } from "@/components/ui/figure";
import { TextLink } from "@/components/ui/text-link";
import { Untrusted } from "@/components/ui/untrusted";
import { VendorText } from "@/components/ui/vendor-text";
import { listConfigurations, listLicences } from "@/lib/api/devices/deployment";
import { useCan, useHasSeveralAccounts, useMe } from "@/lib/client/me";
import { useAccount } from "@/lib/client/use-account";
import { useApiQuery } from "@/lib/client/use-api-query";
import {
  configurationType,
  configurationTypeLabels,
  licenceTypeLabels,
  type Configuration,
  type Licence,
} from "@/lib/model/devices/deployment";
import { searchPath } from "@/lib/model/record-paths";
import { quote } from "@/lib/model/search/tokens";
import { counted, labelOf } from "@/lib/model/text/words";
import { ListCard, upstreamRead, type Reading } from "./deploy-card";
import { InstallerCard } from "./installer-card";

/** Each account shown costs live calls. */
const MOST_AT_ONCE = 5;

const reason = "The vendor did not give this figure";

function LicenceFacts({ licence }: { licence: Licence }): ReactNode {
  const { product, type, assigned, unassigned, devicesWithout, expires, contracts } = licence;
  return (
    <li className="space-y-1 py-2.5 first:pt-0 last:pb-0">
      <p className="wrap-anywhere">
        <span className="mr-2 font-medium">
          <Untrusted>{product}</Untrusted>
        </span>
        {type !== "release" && (
          <Badge tone="neutral">
            <Untrusted>{labelOf(licenceTypeLabels, type)}</Untrusted>
          </Badge>
        )}
      </p>
      <Facts>
        <Fact label="Use">
          <span>
            <Figure value={assigned} reason={reason} /> assigned ·{" "}
            <Figure value={unassigned} reason={reason} /> free ·{" "}
            <span className={devicesWithout ? "font-medium text-warning" : undefined}>
              <Figure value={devicesWithout} reason={reason} /> without a licence
            </span>
          </span>
        </Fact>
        <Fact label="Expires">
          {contracts.length > 1 ? (
            <ul className="space-y-1">
              {contracts.map((contract, index) => (
                <li key={index}>
                  <Figure value={contract.amount} reason={reason} /> on{" "}
                  <Expiry expires={contract.expires} />
                </li>
              ))}
            </ul>
          ) : (
            <span>
              <Expiry expires={expires} />
            </span>
          )}
        </Fact>
      </Facts>
    </li>
  );
}

function LicencesCard({ account }: { account: string }): ReactNode {
  return (
    <ListCard
      title="Licences"
      reading={useApiQuery(listLicences, { params: { account } }, upstreamRead)}
      absence={
        <>
          This account has no endpoint licence.{" "}
          <VendorText>Activate one in the vendor’s console.</VendorText>{" "}
          <ConsoleLink account={account} />
        </>
      }
    >
      {(licences) => (
        <ul className="divide-y">
          {licences.map((licence, index) => (
            <LicenceFacts key={index} licence={licence} />
          ))}
        </ul>
      )}
    </ListCard>
  );
}

function Devices({ account, of }: { account: string; of: Configuration }): ReactNode {
  if (of.devices === null) {
    const reason =
      of.type === "deployment"
        ? "Devices do not report their deployment settings"
        : "The devices have not been read yet";
    return <Figure value={null} reason={reason} />;
  }
  if (of.devices === 0) return <span className="text-muted">No devices</span>;
  return (
    <TextLink href={searchPath("/devices", `configuration:${quote(of.name)}`, account)}>
      {counted(of.devices, "device")}
    </TextLink>
  );
}

interface ConfigurationsCardProps {
  account: string;
  configurations: Reading<Configuration>;
}

function ConfigurationsCard({ account, configurations }: ConfigurationsCardProps): ReactNode {
  return (
    <ListCard
      title="Configurations"
      reading={configurations}
      absence={
        <>
          This account has no managed configuration.{" "}
          <VendorText>Create one in the vendor’s console.</VendorText>{" "}
          <ConsoleLink account={account} />
        </>
      }
    >
      {(all) =>
        configurationType.options.map((type) => {
          const label = configurationTypeLabels[type];
          const ofType = all
            .filter((one) => one.type === type)
            .sort((one, other) => one.name.localeCompare(other.name));
          if (ofType.length === 0) return null;
          return (
            <div key={type}>
              <h4 className="border-b pt-1 pb-1 text-small font-medium text-muted">{label}</h4>
              <ul aria-label={label}>
                {ofType.map((one) => (
                  <li key={one.id} className="flex h-7.5 items-center gap-2">
                    <span className="truncate">
                      <CellText>{one.name}</CellText>
                    </span>
                    {one.isDefault && <Badge tone="neutral">Default</Badge>}
                    <span className="flex-1 truncate text-muted">
                      {one.description && <CellText quiet>{one.description}</CellText>}
                    </span>
                    <span className="shrink-0">
                      <Devices account={account} of={one} />
                    </span>
                  </li>
                ))}
              </ul>
            </div>
          );
        })
      }
    </ListCard>
  );
}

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
