import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { CellText } from "@/components/ui/cell-text";
import { ConsoleLink } from "@/components/ui/console-link";
import { Figure } from "@/components/ui/figure";
import { TextLink } from "@/components/ui/text-link";
import {
  configurationType,
  configurationTypeLabels,
  type Configuration,
} from "@/lib/model/devices/deployment";
import { searchPath } from "@/lib/model/record-paths";
import { quote } from "@/lib/model/search/tokens";
import { counted } from "@/lib/model/text/words";
import { ListCard, type Reading } from "./deploy-card";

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

interface Props {
  account: string;
  configurations: Reading<Configuration>;
}

export function ConfigurationsCard({ account, configurations }: Props): ReactNode {
  return (
    <ListCard
      title="Configurations"
      reading={configurations}
      absence={
        <>
          This account has no managed configuration. Create one in the vendor’s console.{" "}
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
