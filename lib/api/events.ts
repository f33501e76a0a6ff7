import { z } from "zod";
import { securityEvent } from "@/lib/model/events/event";
import { eventList } from "@/lib/model/events/event-list";
import { groupsRoute, histogramRoute, listRoute } from "./list-route";
import { route } from "./route";

export const listEvents = listRoute({
  path: "/events",
  summary: "List security events of every type from the mirror",
  permission: "incidents:read",
  list: eventList,
  item: securityEvent,
});

export const eventHistogram = histogramRoute(listEvents);
export const eventGroups = groupsRoute(listEvents);

export const getEvent = route({
  method: "GET",
  path: "/accounts/{account}/events/{id}",
  summary: "An event, with its record as the vendor sent it",
  permission: "incidents:read",
  response: securityEvent.extend({
    likelyDeviceId: z
      .string()
      .nullable()
      .describe("For an event with no `deviceId`, the one device that has its host name"),
    raw: z.record(z.string(), z.unknown()),
  }),
});
