import { Laptop, Router } from "lucide-react";
import type { ReactNode } from "react";
import { ScanButton } from "@/components/operations/scan-button";
import { Fact, Facts } from "@/components/ui/facts";
import { ValueButtons } from "@/components/ui/findable";
import { Untrusted } from "@/components/ui/untrusted";
import { commandLabel } from "@/lib/model/action";
import { ownDetailsOf, type Entity, type IncidentDetail } from "@/lib/model/incident";
import { DeviceGlance } from "./context/glances";
import type { ContextReading } from "./context/use-incident-context";
import { DeviceLink } from "./device-link";
import { RecommendedActions } from "./recommended-actions";
import { ThreatFacts } from "./threat-facts";

const types = {
  endpoint: { label: "Endpoint", icon: Laptop },
  appliance: { label: "Network appliance", icon: Router },
};

interface Props {
  entity: Entity;
  incident: IncidentDetail;
  context: ContextReading;
}

export function EntityCard({ entity, incident, context }: Props): ReactNode {
  const { label, icon: Icon } = types[entity.type];
  const { name, id, actionPerformed } = entity;
  return (
    <div className="space-y-2 rounded-lg border px-3.5 py-3">
      <div className="flex items-center gap-1">
        <h3 className="flex min-w-0 items-center gap-2">
          <Icon />
          <span className="truncate font-semibold">
            <Untrusted>{name ?? id}</Untrusted>
          </span>
          <span className="shrink-0 text-muted">{label}</span>
        </h3>
        <ValueButtons label="host name" value={name} />
      </div>
      <Facts>
        {entity.device && <DeviceLink account={incident.account} device={entity.device} />}
        {entity.device && <DeviceGlance deviceId={entity.device.id} reading={context} />}
        <Fact label="At the source">
          <Untrusted>{actionPerformed && commandLabel(actionPerformed.command, "done")}</Untrusted>
        </Fact>
        <ThreatFacts fields={ownDetailsOf(entity, incident)} />
      </Facts>
      <div className="flex flex-wrap gap-2 empty:hidden">
        <RecommendedActions incident={incident} entity={entity} />
        {entity.device && (
          <ScanButton
            targets={[{ account: incident.account, id: entity.device.id }]}
            likelyHost={entity.device.match === "name" ? entity.device.hostName : undefined}
          />
        )}
      </div>{" "}
    </div>
  );
}
