import { z } from "zod";
import { caseDetail, caseTitle, ticketReference } from "@/lib/model/cases/case";
import { caseStatus } from "@/lib/model/cases/case-summary";
import { disposition } from "@/lib/model/incidents/incident";
import { limits } from "@/lib/model/limits";
import { typedText } from "@/lib/model/text/typed-text";
import { formatCount } from "@/lib/model/text/words";
import { assignee, id, onlyWhenClosing } from "@/lib/api/inputs";
import { route } from "@/lib/api/route";

const incidents = z
  .array(id)
  .min(1, "is empty")
  .max(limits.caseIncidents, `is past the limit of ${formatCount(limits.caseIncidents)}`);

const revision = z
  .int()
  .nonnegative()
  .describe("The case's, as you saw it. If it has changed since, the response is a 409");

export const getCase = route({
  method: "GET",
  path: "/accounts/{account}/cases/{id}",
  summary: "Read a case. The id of one that was merged gives the case that it is now part of",
  permission: "incidents:read",
  response: caseDetail,
});

export const createCase = route({
  method: "POST",
  path: "/accounts/{account}/cases",
  summary: "Make a case of incidents that are in no case yet",
  description: "An incident that is in another case is a 409.",
  permission: "incidents:triage",
  audit: "case.created",
  body: z.strictObject({ incidents, title: caseTitle.optional() }),
  response: caseDetail,
  status: 201,
});

export const updateCase = route({
  method: "PATCH",
  path: "/accounts/{account}/cases/{id}",
  summary:
    "Change or comment on a case. Assigning or closing it does the same to its open incidents",
  description:
    "All of the change is made, or none. Closing starts an operation, whose id is " +
    "`closeOperation`. The same comment from the same person, sent again within an hour with " +
    "none between, is kept once.",
  permission: "incidents:triage",
  audit: "case.updated",
  body: z
    .strictObject({
      status: caseStatus.optional(),
      disposition: disposition.optional(),
      assignee: assignee.optional(),
      title: caseTitle.nullable().optional().describe("Null lets it follow the incidents again"),
      ticket: ticketReference.nullable().optional(),
      comment: typedText.min(1, "is empty").optional(),
      revision: revision.optional(),
    })
    .superRefine(onlyWhenClosing)
    .refine(({ revision, ...change }) => Object.keys(change).length > 0, "holds nothing to change"),
  response: caseDetail,
});

export const addCaseIncidents = route({
  method: "POST",
  path: "/accounts/{account}/cases/{id}/incidents",
  summary: "Add incidents that are in no other case",
  permission: "incidents:triage",
  audit: "case.incidentsAdded",
  body: z.strictObject({ incidents }),
  response: caseDetail,
});

export const removeCaseIncident = route({
  method: "DELETE",
  path: "/accounts/{account}/cases/{id}/incidents/{incidentId}",
  summary: "Take an incident out of a case. Parapet never puts it back",
  description: "The last one cannot be taken out.",
  permission: "incidents:triage",
  audit: "case.incidentRemoved",
  response: caseDetail,
});

export const mergeCase = route({
  method: "POST",
  path: "/accounts/{account}/cases/{id}/merge",
  summary: "Merge two open cases of one account. The older number survives",
  permission: "incidents:triage",
  audit: "case.merged",
  body: z.strictObject({ case: id }),
  response: caseDetail,
});
