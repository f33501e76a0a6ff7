import { Laptop, Router } from "lucide-react";
import type { ReactNode } from "react";
import { ScanButton } from "@/components/operations/scan-button";
import { Fact, Facts } from "@/components/ui/facts";
import { Untrusted } from "@/components/ui/untrusted";
import { commandLabel } from "@/lib/model/action";
import type { Entity, IncidentDetail } from "@/lib/model/incident";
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
}

export function EntityCard({ entity, incident }: Props): ReactNode {
  const { label, icon: Icon } = types[entity.type];
  const { name, id, actionPerformed } = entity;
  // The incident's own details are not repeated here.
  const ownDetails = entity.threatDetails.filter(
    (field) =>
      field.value !== name &&
      !incident.threatDetails.some(
        ({ label, value }) => label === field.label && value === field.value,
      ),
  );
  return (
    <div className="space-y-2 rounded-lg border px-3.5 py-3">
      <h3 className="flex items-center gap-2">
        <Icon />
        <span className="truncate font-semibold">
          <Untrusted>{name ?? id}</Untrusted>
        </span>
        <span className="shrink-0 text-muted">{label}</span>
      </h3>
      <Facts>
        {entity.device && <DeviceLink account={incident.account} device={entity.device} />}
        <Fact label="At the source">
          <Untrusted>{actionPerformed && commandLabel(actionPerformed.command, "done")}</Untrusted>
        </Fact>
        <ThreatFacts fields={ownDetails} />
      </Facts>
      <RecommendedActions incident={incident} entity={entity} />
      {entity.device && (
        <ScanButton
          targets={[{ account: incident.account, id: entity.device.id }]}
          likelyHost={entity.device.match === "name" ? entity.device.hostName : undefined}
        />
      )}
    </div>
  );
}
