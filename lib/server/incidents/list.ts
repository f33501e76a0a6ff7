import { incidentSource } from "@/lib/db/incident-list";
import type { Incident } from "@/lib/model/incident";
import type { ServedList } from "@/lib/server/lists/served-list";
import { reachOf } from "@/lib/server/sync/freshness";
import { mirroredIncidents } from "./mirror";

export const servedIncidents: ServedList<Incident> = {
  source: incidentSource,
  reach: reachOf(mirroredIncidents),
  csv: [
    "account",
    "id",
    "timestamp",
    "threatScore",
    "severity",
    "status",
    "summary",
    "category",
    "type",
    "rule",
    "remediated",
    "occurrences",
    "hosts",
    "user",
    "assignee",
    "disposition",
    "lastUpdateTime",
    "gone",
  ],
};
