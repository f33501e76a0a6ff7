// Turns a requested action into exactly what will be sent. The form and the server both use this.
import type { z } from "zod";
import { canonicalAddress } from "@/lib/model/address";
import { checkedCommand, ruleOf, type ActionRequest } from "@/lib/model/commands";
import type { Entity, IncidentDetail } from "@/lib/model/incidents/incident";
import { invalid } from "@/lib/model/problem";
import type { actionPlan, command, CommandParameters } from "./action";

export type ActionPlan = z.infer<typeof actionPlan>;

export function sameParameters(a: CommandParameters, b: CommandParameters): boolean {
  const names = new Set([...Object.keys(a), ...Object.keys(b)]);
  return [...names].every((name) => JSON.stringify(a[name]) === JSON.stringify(b[name]));
}

function recommendation(
  entity: Entity,
  request: ActionRequest,
): z.infer<typeof command> | undefined {
  const matches = entity.recommendedActions.filter(
    (one) =>
      one.command === request.command &&
      (!request.parameters || sameParameters(one.parameters, request.parameters)),
  );
  // With two files to choose from, leaving the parameters out must not pick one.
  return request.parameters || matches.length === 1 ? matches[0] : undefined;
}

function composed(request: ActionRequest, entity?: Entity): z.infer<typeof command> {
  const { rule, ...checked } = checkedCommand({ parameters: {}, ...request });
  if (rule.on === "endpoint" && request.entityId === undefined) {
    throw invalid("entityId", `is required, because ${request.command} acts on one endpoint`);
  }
  if (entity && entity.type !== rule.on) {
    throw invalid("entityId", `is an ${entity.type}, and ${request.command} acts on an ${rule.on}`);
  }
  return checked;
}

type Incident = Pick<IncidentDetail, "id" | "entities" | "threatDetails">;

function namesAddress(incident: Incident, address: unknown): boolean {
  const fields = [incident, ...incident.entities].flatMap(({ threatDetails }) => threatDetails);
  const recommended = incident.entities.flatMap(({ recommendedActions }) => recommendedActions);
  const named = [
    ...fields.map(({ value }) => value),
    ...recommended.map(({ parameters }) => parameters.address),
  ];
  const spell = (one: unknown): string | null =>
    typeof one === "string" ? canonicalAddress(one) : null;
  return typeof address === "string" && named.map(spell).includes(spell(address));
}

export function planIncidentAction(incident: Incident, request: ActionRequest): ActionPlan {
  const entity = incident.entities.find(({ id }) => id === request.entityId);
  if (request.entityId !== undefined && !entity) {
    throw invalid("entityId", "is not one of this incident's entities");
  }
  const recommended = entity && recommendation(entity, request);
  const { command, parameters } = recommended ?? composed(request, entity);
  // With no appliance in the incident, blocking an outside address is an account-wide action.
  const ownEntity =
    entity !== undefined ||
    incident.entities.some(({ type }) => type === ruleOf(command)?.on) ||
    namesAddress(incident, parameters.address);
  return {
    command,
    parameters,
    incidentId: incident.id,
    entityId: entity?.id ?? null,
    entityName: entity?.name ?? null,
    deviceType: entity?.device?.match === "id" ? entity.device.type : "unknown",
    deviceProtected: entity?.device?.match === "id" && entity.device.isProtected,
    recommended: recommended !== undefined,
    ownEntity,
  };
}

export function planAccountAction(request: ActionRequest): ActionPlan {
  return {
    ...composed(request),
    incidentId: null,
    entityId: request.entityId ?? null,
    entityName: null,
    deviceType: "unknown",
    deviceProtected: false,
    recommended: false,
    ownEntity: false,
  };
}
