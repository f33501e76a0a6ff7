import type { ReactNode } from "react";
import { ActionButton } from "@/components/operations/action-button";
import { draftAction } from "@/components/operations/action-draft";
import { commandLabel, parameterText, type Command } from "@/lib/model/actions/action";
import { isCutOff } from "@/lib/model/devices/device";
import type { Entity, IncidentDetail } from "@/lib/model/incidents/incident";

/** Two buttons for the same command are told apart by what they act on. */
function labelAmong(all: Command[], { command, parameters }: Command): string {
  const label = commandLabel(command);
  const hasTwin = all.filter((other) => commandLabel(other.command) === label).length > 1;
  return hasTwin ? `${label} ${parameterText(parameters)}` : label;
}

interface Props {
  incident: IncidentDetail;
  entity: Entity;
}

export function RecommendedActions({ incident, entity }: Props): ReactNode {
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
