import { z } from "zod";
import { checked } from "@/simulator/http/input";
import { Refusal } from "@/simulator/http/refusal";
import type { Tenant } from "@/simulator/state";
import { dialects, type Command } from "./dialects";
import type { Incident, Fields } from "./records";

export const actionRequest = z.strictObject({
  command: z.string(),
  parameters: z.record(z.string(), z.unknown()),
  entityId: z.string().min(1).optional(),
});

const entityMap = z.record(z.string(), z.object({ type: z.unknown() }).catch({ type: null }));

type EntityType = Command["entityType"];

function typeInIncident(incident: Incident, id: string): EntityType | undefined {
  const entities = entityMap.safeParse(incident.members.entities).data ?? {};
  if (!Object.hasOwn(entities, id)) return undefined;
  return entities[id]?.type === "endpoint" ? "endpoint" : "appliance";
}

function typeInAccount({ fleet, devices, incidents }: Tenant, id: string): EntityType | undefined {
  if (id === fleet.firewall.id) return "appliance";
  if (devices.has(id) || fleet.hosts.some((host) => host.id === id)) return "endpoint";
  // An incident added through the control API may name an entity that the fleet lacks.
  const naming = incidents
    .all()
    .find(({ members }) => Array.isArray(members.entityIds) && members.entityIds.includes(id));
  return naming && typeInIncident(naming, id);
}

/** The fields of the action that a valid request asks for. */
export function requestedFields(
  tenant: Tenant,
  incident: Incident | undefined,
  { command, parameters, entityId }: z.infer<typeof actionRequest>,
): Fields {
  const { commands } = dialects[tenant.account.dialect];
  const known = commands.get(command);
  if (!known) throw new Refusal(400, `command must be one of ${[...commands.keys()].join(", ")}.`);
  checked(known.parameters, parameters, `parameters for ${command}`);

  const { entityType } = known;
  if (entityId === undefined) {
    if (entityType === "endpoint") throw new Refusal(400, `${command} needs an entityId.`);
    return { command, parameters, entityType, entityId: tenant.fleet.firewall.id };
  }
  const found = incident ? typeInIncident(incident, entityId) : typeInAccount(tenant, entityId);
  if (found !== entityType) {
    const owner = incident ? "incident" : "account";
    throw new Refusal(400, `entityId is not an ${entityType} of this ${owner}.`);
  }
  return { command, parameters, entityType, entityId };
}
