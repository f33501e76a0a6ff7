import { followAction } from "@/simulator/endpoint/commands";
import { Refusal } from "@/simulator/http/refusal";
import { performLater, recordAction } from "@/simulator/incidents/actions";
import { findIncident } from "@/simulator/incidents/changes";
import { dialects } from "@/simulator/incidents/dialects";
import { severityOf, type Fields } from "@/simulator/incidents/records";
import { composeIncident } from "@/simulator/incidents/seed/compose";
import { plainThreat } from "@/simulator/incidents/seed/endpoint-threats";
import { findTenant } from "@/simulator/provider/tree";
import type { State, Tenant } from "@/simulator/state";
import { consoleOperator } from "@/simulator/world/accounts";
import { readTime } from "@/simulator/world/time";

interface Added {
  account: string;
  id: string;
}

function tenantFor(state: State, members: Fields): Tenant {
  return findTenant(state, members.account) ?? state.tenants[0];
}

/** The given fields, merged over the defaults derived from them. */
export function withDerived(members: Fields): Fields {
  const { threatScore, entities } = members;
  const derived: Fields = {};
  if (typeof threatScore === "number") derived.severity = severityOf(threatScore);
  if (typeof entities === "object" && entities) derived.entityIds = Object.keys(entities);
  return { ...derived, ...members };
}

export function addIncidents(
  state: State,
  { count, members, omit }: { count: number; members: Fields; omit: string[] },
): Added[] {
  const tenant = tenantFor(state, members);
  const givenId = typeof members.id === "string" ? members.id : undefined;
  if (givenId !== undefined && (count > 1 || tenant.incidents.get(givenId))) {
    throw new Refusal(409, `The account cannot have two incidents with the id ${givenId}.`);
  }
  const now = Date.now();
  const createdAt = readTime(members.timestamp) ?? now;
  const updatedAt = readTime(members.lastUpdateTime) ?? createdAt;
  const laidOver = withDerived(
    "timestamp" in members ? { lastUpdateTime: members.timestamp, ...members } : members,
  );
  return Array.from({ length: count }, () => {
    const host = state.random.pick(tenant.fleet.bystanders);
    const { incident } = composeIncident(state, tenant, { threat: plainThreat, host, at: now });
    const id = givenId ?? incident.id;
    Object.assign(incident.members, laidOver);
    tenant.incidents.put({ ...incident, id, createdAt, updatedAt, omitted: omit });
    return { account: tenant.account.accountId, id };
  });
}

export function addAction(state: State, members: Fields): Added {
  const tenant = tenantFor(state, members);
  const { id, incidentId, command = "blockAddress" } = members;
  if (typeof id === "string" && tenant.actions.get(id)) {
    throw new Refusal(409, `The account cannot have two actions with the id ${id}.`);
  }
  const incident = typeof incidentId === "string" ? findIncident(tenant, incidentId) : undefined;
  const known = Object.values(dialects)
    .map(({ commands }) => (typeof command === "string" ? commands.get(command) : undefined))
    .find((found) => found !== undefined);
  const entityType = known?.entityType ?? "appliance";
  const defaults = {
    command,
    parameters: command === "blockAddress" ? { address: "203.0.113.200" } : {},
    entityType,
    entityId: entityType === "appliance" ? tenant.fleet.firewall.id : undefined,
    initiatedBy: consoleOperator,
  };
  const at = readTime(members.creationTime);
  const action = recordAction(state, tenant, incident, { ...defaults, ...members }, at);
  action.updatedAt = readTime(members.lastUpdateTime) ?? action.updatedAt;
  if ("status" in members) followAction(state, tenant, action);
  else performLater(state, tenant, action);
  return { account: tenant.account.accountId, id: action.id };
}
