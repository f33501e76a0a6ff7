import { Laptop, Router } from "lucide-react";
import type { ReactNode } from "react";
import { DeviceGlance } from "@/components/investigation/glances";
import type { ContextReading } from "@/components/investigation/use-incident-context";
import { ActionButton } from "@/components/operations/action-button";
import { draftAction } from "@/components/operations/action-draft";
import { ScanButton } from "@/components/operations/scan-button";
import { DeviceState } from "@/components/ui/device-state";
import { Fact, Facts } from "@/components/ui/facts";
import { ValueButtons } from "@/components/ui/findable";
import { TextLink } from "@/components/ui/text-link";
import { Untrusted } from "@/components/ui/untrusted";
import { useAccount, withAccount } from "@/lib/client/use-account";
import { commandLabel, parameterText, type Command } from "@/lib/model/actions/action";
import { deviceLabels, isCutOff } from "@/lib/model/devices/device";
import {
  entityLabel,
  ownDetailsOf,
  type Entity,
  type IncidentDetail,
} from "@/lib/model/incidents/incident";
import { contextNotes } from "@/lib/model/investigation/incident-context";
import { devicePath } from "@/lib/model/record-paths";
import { labelOf } from "@/lib/model/text/words";
import { ThreatFacts } from "./threat-facts";

const icons = { endpoint: Laptop, appliance: Router };

/** Two buttons for the same command are told apart by what they act on. */
function labelAmong(all: Command[], { command, parameters }: Command): string {
  const label = commandLabel(command);
  const hasTwin = all.filter((other) => commandLabel(other.command) === label).length > 1;
  return hasTwin ? `${label} ${parameterText(parameters)}` : label;
}

interface RecommendedActionsProps {
  incident: IncidentDetail;
  entity: Entity;
}

function RecommendedActions({ incident, entity }: RecommendedActionsProps): ReactNode {
  const { id: entityId, device } = entity;
  // A device that is only matched by name may be another one, so its state is ignored.
  const isIsolated = device?.match === "id" && isCutOff(device);
  const recommendedActions = entity.recommendedActions.filter(
    ({ command }) => command !== "isolate" || !isIsolated,
  );
  if (recommendedActions.length === 0) return null;
  return (
    <div role="group" aria-label="Recommended actions" className="flex flex-wrap gap-2">
      {recommendedActions.map((recommended, index) => (
        <ActionButton
          key={index}
          label={labelAmong(recommendedActions, recommended)}
          account={incident.account}
          draft={draftAction({ ...recommended, entityId }, incident)}
        />
      ))}
    </div>
  );
}

interface Props {
  entity: Entity;
  incident: IncidentDetail;
  context: ContextReading;
}

export function EntityCard({ entity, incident, context }: Props): ReactNode {
  const Icon = icons[entity.type];
  const { name, id, device, actionPerformed } = entity;
  const chosenAccount = useAccount();
  return (
    <div className="space-y-2 rounded-lg border px-3.5 py-3">
      <div className="flex flex-wrap items-center gap-x-2 gap-y-1">
        <h3 className="flex min-w-0 items-center gap-2">
          <Icon />
          <span className="truncate font-semibold">
            {device ? (
              <TextLink
                href={withAccount(
                  devicePath({ account: incident.account, id: device.id }),
                  chosenAccount,
                )}
              >
                <Untrusted>{name ?? id}</Untrusted>
              </TextLink>
            ) : (
              <Untrusted>{name ?? id}</Untrusted>
            )}
          </span>{" "}
          <span className="shrink-0 text-muted">
            <Untrusted>
              {device && device.type !== "unknown"
                ? labelOf(deviceLabels.type, device.type)
                : entityLabel(entity)}
            </Untrusted>
          </span>
        </h3>
        <ValueButtons label="host name" value={name} />
        {device && (
          <span className="ml-auto flex">
            <DeviceState of="isolation" value={device.isolation} />
          </span>
        )}
      </div>
      {device?.match === "name" && <p className="text-muted">{contextNotes.likelyDevice}</p>}
      <Facts>
        {device && device.hostName !== name && (
          <Fact label="Device">
            <Untrusted>{device.hostName}</Untrusted>
          </Fact>
        )}
        {device && <DeviceGlance deviceId={device.id} reading={context} />}
        <Fact label="At the source">
          <Untrusted>{actionPerformed && commandLabel(actionPerformed.command, "done")}</Untrusted>
        </Fact>
        <ThreatFacts fields={ownDetailsOf(entity, incident)} />
      </Facts>
      <div className="flex flex-wrap gap-2 empty:hidden">
        <RecommendedActions incident={incident} entity={entity} />
        {device && (
          <ScanButton
            targets={[{ account: incident.account, id: device.id }]}
            incidentId={incident.id}
            likelyHost={device.match === "name" ? device.hostName : undefined}
          />
        )}
      </div>
    </div>
  );
}
