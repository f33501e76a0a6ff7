// The reads that join the three services. Neither calls the upstream.
import { z } from "zod";
import { deviceTimeline, timelineKind } from "@/lib/model/investigation/device-timeline";
import { incidentContext } from "@/lib/model/investigation/incident-context";
import { pageSize } from "./list-route";
import { route } from "./route";

export const getIncidentContext = route({
  method: "GET",
  path: "/accounts/{account}/incidents/{id}/context",
  summary: "What the mirror holds on an incident's devices, users, hashes and addresses",
  description: "It makes no call to the vendor.",
  permission: "incidents:read",
  response: incidentContext,
});

export const getDeviceTimeline = route({
  method: "GET",
  path: "/accounts/{account}/devices/{id}/timeline",
  summary: "A device's incidents, events, operations and scans, newest first",
  permission: "devices:read",
  query: z.object({
    kind: timelineKind.optional().describe("By default, every kind that you may see"),
    limit: pageSize,
    cursor: z.string().optional().describe("The `nextCursor` of the page before"),
  }),
  response: deviceTimeline,
});
