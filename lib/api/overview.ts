import { eventCounts, overview } from "@/lib/model/overview/overview";
import { days } from "./inputs";
import { listQuery } from "./list-route";
import { route } from "./route";

const query = listQuery.pick({ account: true }).extend({ days: days(1, 7, 30).default(7) });

export const getOverview = route({
  method: "GET",
  path: "/overview",
  summary: "What needs attention now, and what happened in the period, from the mirror",
  permission: "incidents:read",
  query,
  response: overview,
});

export const getEventCounts = route({
  method: "GET",
  path: "/event-counts",
  summary: "The vendor's counters of detections, summed over accounts",
  permission: "incidents:read",
  query,
  response: eventCounts,
});
