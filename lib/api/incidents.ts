import { z } from "zod";
import { incident, incidentDetail, incidentStatus } from "@/lib/model/incident";
import { incidentList } from "@/lib/model/incident-list";
import { typedText } from "@/lib/model/typed-text";
import { listRoute } from "./list-route";
import { route } from "./route";

export const listIncidents = listRoute({
  path: "/incidents",
  summary: "List incidents from the mirror",
  permission: "incidents:read",
  list: incidentList,
  item: incident,
});

export const getIncident = route({
  method: "GET",
  path: "/accounts/{account}/incidents/{id}",
  summary: "Read an incident from the upstream, or from the mirror if that fails",
  permission: "incidents:read",
  query: z.object({
    live: z
      .stringbool({ error: "must be true or false" })
      .default(true)
      .describe("With `false`, the mirror answers at once, and `stale` says if a live read is due"),
  }),
  answer: incidentDetail,
});

export const updateIncident = route({
  method: "PATCH",
  path: "/accounts/{account}/incidents/{id}",
  summary: "Change an incident's status, with an optional comment",
  permission: "incidents:triage",
  audit: "incident.updated",
  body: z
    .strictObject({ status: incidentStatus.optional(), comment: typedText.optional() })
    .refine((change) => Boolean(change.status ?? change.comment), "holds nothing to change"),
  answer: incidentDetail,
});

export const addComment = route({
  method: "POST",
  path: "/accounts/{account}/incidents/{id}/comments",
  summary: "Comment on an incident, leaving its status as it is",
  permission: "incidents:triage",
  audit: "incident.commented",
  body: z.strictObject({ text: typedText.min(1, "is empty") }),
  answer: incidentDetail,
});
