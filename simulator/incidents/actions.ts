import { followAction } from "@/simulator/endpoint/commands";
import type { State, Tenant } from "@/simulator/state";
import { isoTime } from "@/simulator/world/time";
import { changeIncident } from "./changes";
import type { Action, Incident, Fields } from "./records";

/** Records a manual action in progress, or whatever else `members` make of it. */
export function recordAction(
  { random }: State,
  tenant: Tenant,
  incident: Incident | undefined,
  members: Fields,
  at = Date.now(),
): Action {
  const id = typeof members.id === "string" ? members.id : random.uuid();
  const time = isoTime(at);
  const action = {
    id,
    createdAt: at,
    updatedAt: at,
    members: {
      id,
      account: tenant.account.accountId,
      incidentId: incident?.id,
      irreversible: members.command === "deleteFile",
      type: "manual",
      responder: "System",
      status: "inProgress",
      errorMessage: null,
      creationTime: time,
      lastUpdateTime: time,
      history: [{ lastUpdateTime: time, status: members.status ?? "inProgress" }],
      ...members,
    },
  };
  tenant.actions.put(action);
  if (incident) {
    incident.actions = incident.actions.concat(action);
    changeIncident(tenant, incident, {}, at);
  }
  return action;
}

export function finishAction(
  tenant: Tenant,
  action: Action,
  { status, errorMessage }: { status: string; errorMessage?: string },
  at = Date.now(),
): void {
  action.updatedAt = Math.max(at, action.updatedAt + 1);
  const lastUpdateTime = isoTime(action.updatedAt);
  const earlier: unknown[] = Array.isArray(action.members.history) ? action.members.history : [];
  Object.assign(action.members, {
    status,
    lastUpdateTime,
    errorMessage: errorMessage ?? null,
    history: [...earlier, { lastUpdateTime, status, errorMessage }],
    result: { status },
  });
  tenant.actions.put(action);
}

export function performLater(state: State, tenant: Tenant, action: Action): void {
  if (state.quirks.holdActions) return;
  state.timers.after(state.settings.actionMs, () => {
    if (state.quirks.holdActions || action.members.status !== "inProgress") return;
    finishAction(tenant, action, { status: "performed" });
    followAction(state, tenant, action);
  });
}
