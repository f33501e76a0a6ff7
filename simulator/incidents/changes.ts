import { Refusal } from "@/simulator/http/refusal";
import type { State, Tenant } from "@/simulator/state";
import { isoTime, readTime } from "@/simulator/world/time";
import type { Comment, Incident, Fields } from "./records";

export type Remark = Pick<
  Comment,
  "user" | "comment" | "newStatus" | "command" | "actionId" | "context"
>;

export function findIncident(tenant: Tenant, id: string): Incident {
  const incident = tenant.incidents.get(id);
  if (!incident) throw new Refusal(404, "No such incident.");
  return incident;
}

/** Two changes within a millisecond still get different times. */
export function changeIncident(
  tenant: Tenant,
  incident: Incident,
  members: Fields,
  at = Date.now(),
): void {
  const time = readTime(members.lastUpdateTime) ?? Math.max(at, incident.updatedAt + 1);
  Object.assign(incident.members, { lastUpdateTime: isoTime(time) }, members);
  incident.createdAt = readTime(members.timestamp) ?? incident.createdAt;
  incident.updatedAt = time;
  tenant.incidents.put(incident);
}

export function addComment(
  { random }: State,
  tenant: Tenant,
  incident: Incident,
  remark: Remark,
  at = Date.now(),
): Comment {
  changeIncident(tenant, incident, {}, at);
  const time = isoTime(incident.updatedAt);
  const comment = {
    id: random.uuid(),
    incidentId: incident.id,
    account: tenant.account.accountId,
    ...remark,
    creationTime: time,
    lastUpdateTime: time,
  };
  incident.comments.push(comment);
  return comment;
}

export function setStatus(
  state: State,
  tenant: Tenant,
  incident: Incident,
  { status, user, comment }: { status: string; user: string; comment?: string },
  at = Date.now(),
): void {
  Object.assign(incident.members, { status, updatedBy: user });
  if (comment === undefined) changeIncident(tenant, incident, {}, at);
  else addComment(state, tenant, incident, { user, comment, newStatus: status }, at);
}
