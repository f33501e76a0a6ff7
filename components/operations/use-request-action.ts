import { requestAccountAction, requestIncidentAction } from "@/lib/api/actions";
import { useCan, useMe } from "@/lib/client/me";
import { useRequestOperation } from "@/lib/client/use-request-operation";
import type { ActionPlan } from "@/lib/model/action-plan";
import { roleDescriptions } from "@/lib/model/people";
import { announceOperation } from "./announce";

/** Why this person cannot request an operation, if they cannot. */
export function useRequestObstacle(): string | false {
  const { label } = roleDescriptions[useMe().role];
  return !useCan("operations:request") && `The ${label} role cannot request actions.`;
}

/** Requests what was planned and announces it. Answers false if it was under way already. */
export function useRequestAction(): (
  account: string,
  plan: ActionPlan,
  reason: string,
) => Promise<boolean> {
  const onIncident = useRequestOperation(requestIncidentAction);
  const onAccount = useRequestOperation(requestAccountAction);
  return async (account, { command, parameters, entityId, incidentId }, reason) => {
    const comment = reason.trim() || undefined;
    const body = { command, parameters, entityId: entityId ?? undefined, comment };
    const operation = await (incidentId === null
      ? onAccount.send({ params: { account }, body })
      : onIncident.send({ params: { account, id: incidentId }, body }));
    if (operation) announceOperation(operation);
    return operation !== null;
  };
}
