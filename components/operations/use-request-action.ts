import {
  requestAccountAction,
  requestActionInAccounts,
  requestIncidentAction,
} from "@/lib/api/actions";
import { useCan, useMe } from "@/lib/client/me";
import { useRequestOperation } from "@/lib/client/use-request-operation";
import type { ActionPlan } from "@/lib/model/actions/action-plan";
import { roleDescriptions } from "@/lib/model/people/people";
import { problem } from "@/lib/model/problem";
import { announceOperation } from "./announce";

/** Why this person cannot request an operation, if they cannot. */
export function useRequestDisabledReason(): string | false {
  const { label } = roleDescriptions[useMe().role];
  return !useCan("operations:request") && `The ${label} role cannot request actions.`;
}

/**
 * Requests what was planned, as one operation, and announces it. A plan on an incident has one
 * account. Returns false if it was under way already.
 */
export function useRequestAction(): (
  accounts: string[],
  plan: ActionPlan,
  reason: string,
) => Promise<boolean> {
  const onIncident = useRequestOperation(requestIncidentAction);
  const onAccount = useRequestOperation(requestAccountAction);
  const onAccounts = useRequestOperation(requestActionInAccounts);
  return async (accounts, { command, parameters, entityId, incidentId }, reason) => {
    const [account] = accounts;
    if (account === undefined) throw problem(400, "Choose the accounts to act on.");
    const comment = reason.trim() || undefined;
    const body = { command, parameters, entityId: entityId ?? undefined, comment };
    const operation = await (incidentId !== null
      ? onIncident.send({ params: { account, id: incidentId }, body })
      : accounts.length === 1
        ? onAccount.send({ params: { account }, body })
        : onAccounts.send({ body: { ...body, accounts } }));
    if (operation) announceOperation(operation);
    return operation !== null;
  };
}
