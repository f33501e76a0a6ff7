import { planAccountAction, planIncidentAction, type ActionPlan } from "@/lib/model/action-plan";
import type { ActionRequest } from "@/lib/model/commands";
import type { RecordKey } from "@/lib/model/list";
import { actionSubject } from "@/lib/model/operation-rules";
import { idsByAccount } from "@/lib/server/connections/accounts";
import { findMirrored, liveIncident } from "@/lib/server/incidents/detail";
import type { Plan } from "@/lib/server/operations/request";
import type { Context } from "@/lib/server/setup/context";

function asPlan(targets: RecordKey[], options: ActionPlan, reason: string = ""): Plan {
  return {
    deed: { kind: "action", options },
    reason,
    targets: targets.map(({ account, id }) => ({ account, id, label: actionSubject(options) })),
  };
}

/** The mirror will do if it has the entity, so a response need not wait for a slow read. */
export async function planOnIncident(
  context: Context,
  key: RecordKey,
  request: ActionRequest,
): Promise<Plan> {
  const held = await findMirrored(context, key);
  const suffices = held?.entities.some(({ id }) => id === request.entityId) && !held.stale;
  const incident = held && suffices ? held : await liveIncident(context, key);
  return asPlan([key], planIncidentAction(incident, request), request.comment);
}

export function planOnAccount(account: string, request: ActionRequest): Plan {
  return asPlan([{ account, id: account }], planAccountAction(request), request.comment);
}

export async function planOnAccounts(
  context: Context,
  accounts: readonly string[],
  request: ActionRequest,
): Promise<Plan> {
  const keys = [...new Set(accounts)].map((account) => ({ account, id: account }));
  await idsByAccount(context, keys);
  return asPlan(keys, planAccountAction(request), request.comment);
}
