import type { Quirks } from "@/simulator/control/quirks";
import { readTime, spacedTime } from "@/simulator/world/time";
import { only, without, type Incident, type Fields } from "./records";

export const timeFields = ["timestamp", "creationTime", "lastUpdateTime"];

const listOnly = ["summary", "rule", "events", "threatMetadata"];

const inPatchResponse = [
  "id",
  "account",
  "category",
  "type",
  "timestamp",
  "threatScore",
  "severity",
  "description",
  "remediated",
  "entities",
  "entityIds",
  "status",
  "lastUpdateTime",
  "updatedBy",
];

export const incidentFields = [
  ...inPatchResponse,
  ...listOnly,
  "user",
  "threatDetails",
  "occurrences",
  "comments",
  "actions",
];

export const actionFields = [
  "id",
  "account",
  "incidentId",
  "entityId",
  "entityType",
  "parameters",
  "irreversible",
  "type",
  "errorMessage",
  "responder",
  "creationTime",
  "command",
  "status",
  "lastUpdateTime",
  "initiatedBy",
  "history",
  "result",
];

interface Includes {
  includeActions: boolean;
  includeComments: boolean;
}

/**
 * A list given with the incident's fields is served first. A given non-list replaces the whole
 * list.
 */
function embedded(given: unknown, recorded: unknown[]): unknown {
  if (given === undefined) return recorded;
  return Array.isArray(given) ? given.concat(recorded) : given;
}

export function listedIncident(incident: Incident, includes: Includes): Fields {
  const { comments, actions, ...members } = incident.members;
  if (includes.includeComments) members.comments = embedded(comments, incident.comments);
  if (includes.includeActions) {
    const recorded = incident.actions.map((action) => action.members);
    members.actions = embedded(actions, recorded);
  }
  return without(members, incident.omitted);
}

export function incidentDetail(incident: Incident, includes: Includes): Fields {
  return without(listedIncident(incident, includes), listOnly);
}

export function patchedIncident(incident: Incident): Fields {
  return without(only(incident.members, inPatchResponse), incident.omitted);
}

function respell(name: string, value: unknown): unknown {
  const time = timeFields.includes(name) ? readTime(value) : undefined;
  return time === undefined ? value : spacedTime(time);
}

export function answer(quirks: Quirks, body: unknown, status = 200): Response {
  const text = JSON.stringify(body, quirks.spacedTimes ? respell : undefined);
  return new Response(text, { status, headers: { "Content-Type": "application/json" } });
}
