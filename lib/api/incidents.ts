import { z } from "zod";
import {
  disposition,
  incidentDetail,
  incidentStatus,
  listedIncident,
} from "@/lib/model/incidents/incident";
import { incidentList } from "@/lib/model/incidents/incident-list";
import { typedText } from "@/lib/model/text/typed-text";
import { assignee, flag, onlyWhenClosing, revision } from "./inputs";
import { groupsRoute, histogramRoute, listRoute } from "./list-route";
import { route } from "./route";

export const listIncidents = listRoute({
  path: "/incidents",
  summary: "List incidents from the mirror",
  description:
    "Text in a row is cut at 1,000 characters; the incident itself has all of it. " +
    "`sort=dueAt` puts the most overdue first. With `format=ids`, each of `revisions` is " +
    "valid for all of that account's rows.",
  permission: "incidents:read",
  list: incidentList,
  item: listedIncident,
});

export const getIncidentHistogram = histogramRoute(listIncidents);

export const getIncidentGroups = groupsRoute(listIncidents);

export const listAssignees = route({
  method: "GET",
  path: "/assignees",
  summary: "The people that incidents can be assigned to, each with the accounts that you share",
  permission: "incidents:read",
  response: z.object({
    items: z.array(z.object({ email: z.string(), accounts: z.array(z.string()) })),
  }),
});

export const getIncident = route({
  method: "GET",
  path: "/accounts/{account}/incidents/{id}",
  summary: "Read an incident from the vendor, or from the mirror if that fails",
  description:
    "The mirror's copy is also given, marked `stale`, if the vendor takes more than 5 s.",
  permission: "incidents:read",
  query: z.object({
    live: flag
      .default(true)
      .describe("With `false`, the mirror answers at once, and `stale` says if a live read is due"),
  }),
  response: incidentDetail,
});

export const updateIncident = route({
  method: "PATCH",
  path: "/accounts/{account}/incidents/{id}",
  summary: "Change an incident's status or assignee, with an optional comment",
  description:
    "A stale `revision` is a 409 that says who changed the incident. Comments do not count, " +
    "nor does your own change to the other field. Writes to one incident go one at a time, " +
    "and one that waits 30 s for its turn is a 409. A repeated key behaves as for a comment, " +
    "but is a 409 if someone has replaced the status since.",
  permission: "incidents:triage",
  audit: "incident.updated",
  idempotent: true,
  body: z
    .strictObject({
      status: incidentStatus.optional(),
      comment: typedText.optional(),
      disposition: disposition.optional(),
      assignee: assignee.optional(),
      revision: revision.optional(),
    })
    .superRefine(onlyWhenClosing)
    .refine(
      (change) => Boolean(change.status ?? change.comment) || change.assignee !== undefined,
      "holds nothing to change",
    ),
  response: incidentDetail,
});

export const addComment = route({
  method: "POST",
  path: "/accounts/{account}/incidents/{id}/comments",
  summary: "Comment on an incident, leaving its status as it is",
  description:
    "If the vendor did not answer the first attempt, a repeat with the same key looks for the " +
    "comment, and sends it again only if it is not there.",
  permission: "incidents:triage",
  audit: "incident.commented",
  idempotent: true,
  body: z.strictObject({ text: typedText.min(1, "is empty") }),
  response: incidentDetail,
});
