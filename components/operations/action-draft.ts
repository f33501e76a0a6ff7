import {
  planAccountAction,
  planIncidentAction,
  type ActionPlan,
} from "@/lib/model/actions/action-plan";
import { commandRules, type ActionRequest } from "@/lib/model/commands";
import type { IncidentDetail } from "@/lib/model/incidents/incident";
import { isProblem, invalidReasonOf } from "@/lib/model/problem";
import { humanize } from "@/lib/model/text/words";

export interface DraftError {
  /** The invalid parameter or field: `address`, `entityId`. */
  name: string;
  /** The rest of the sentence after its name. */
  reason: string;
  sentence: string;
}

export type Draft =
  | { plan: ActionPlan; fieldError?: never }
  | { plan?: never; fieldError: DraftError };

/** Plans the action as the server will, on an incident or the account, or returns a field error. */
export function draftAction(request: ActionRequest, incident?: IncidentDetail): Draft {
  try {
    return { plan: incident ? planIncidentAction(incident, request) : planAccountAction(request) };
  } catch (error) {
    if (!isProblem(error) || error.body.field === undefined) throw error;
    const { field } = error.body;
    const name = field.replace(/^parameters\./, "");
    const isMissing = name !== field && request.parameters?.[name] === undefined;
    const reason = isMissing ? "is required" : (invalidReasonOf(error) ?? error.message);
    return { fieldError: { name, reason, sentence: `${humanize(name)} ${reason}.` } };
  }
}

/** An endpoint is only ever taken from its incident, so without one its commands are not offered. */
export function commandsFor(incident?: Pick<IncidentDetail, "entities">): string[] {
  const hasEndpoint = incident?.entities.some(({ type }) => type === "endpoint") ?? false;
  return Object.entries(commandRules)
    .filter(([, { on }]) => on === "appliance" || hasEndpoint)
    .map(([command]) => command);
}
