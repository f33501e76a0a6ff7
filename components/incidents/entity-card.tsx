import { Laptop, Router } from "lucide-react";
import type { ReactNode } from "react";
import { Fact, Facts } from "@/components/ui/facts";
import { Untrusted } from "@/components/ui/untrusted";
import { commandLabel } from "@/lib/model/action";
import type { Entity, ThreatField } from "@/lib/model/incident";
import { ThreatFacts } from "./threat-facts";

const types = {
  endpoint: { label: "Endpoint", icon: Laptop },
  appliance: { label: "Network appliance", icon: Router },
};

interface Props {
  entity: Entity;
  /** The incident's own details, which are not repeated here. */
  known: ThreatField[];
}

export function EntityCard({ entity, known }: Props): ReactNode {
  const { label, icon: Icon } = types[entity.type];
  const { name, id, actionPerformed, recommendedActions } = entity;
  const ownDetails = entity.threatDetails.filter(
    (field) =>
      field.value !== name &&
      !known.some(({ label, value }) => label === field.label && value === field.value),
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
        <Fact label="At the source">
          <Untrusted>{actionPerformed && commandLabel(actionPerformed.command, "done")}</Untrusted>
        </Fact>
        {recommendedActions.length > 0 && (
          <Fact label="Recommended">
            <Untrusted>
              {recommendedActions.map(({ command }) => commandLabel(command)).join(" · ")}
            </Untrusted>
          </Fact>
        )}
        <ThreatFacts fields={ownDetails} />
      </Facts>
    </div>
  );
}
