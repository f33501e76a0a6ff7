import { recordAction } from "@/simulator/incidents/actions";
import type { Detection, Incident } from "@/simulator/incidents/records";
import type { State, Tenant } from "@/simulator/state";
import { composeIncident, type Sighting } from "./compose";
import { endpointThreats } from "./endpoint-threats";
import { networkThreats } from "./network-threats";

const everydayThreats = [...endpointThreats, ...networkThreats];
const doneAtSource = { type: "source", responder: "Source", status: "performed" };

export function detect(state: State, tenant: Tenant, sighting: Sighting): Incident {
  return storeDetection(state, tenant, composeIncident(state, tenant, sighting));
}

/** Stores a new incident, with the action that was done at its source. */
export function storeDetection(state: State, tenant: Tenant, detection: Detection): Incident {
  const { incident, sourceAction } = detection;
  // Attached here, because this action is part of the detection and no later change.
  const members = { ...sourceAction, ...doneAtSource, incidentId: incident.id };
  incident.actions = [recordAction(state, tenant, undefined, members, incident.createdAt)];
  tenant.incidents.put(incident);
  return incident;
}

export function everydaySighting({ random }: State, { fleet }: Tenant, at: number): Sighting {
  const threat = random.pick(everydayThreats);
  return {
    threat,
    at,
    host: random.pick(threat.onServer ? fleet.servers : fleet.bystanders),
    score: threat.score - random.integer(0, 1),
    occurrences: random.chance(0.75) ? 1 : random.integer(2, 14),
  };
}
