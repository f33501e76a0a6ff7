import { incidentSource } from "@/lib/db/incidents/incident-list";
import type { ListedIncident } from "@/lib/model/incidents/incident";
import type { ServedList } from "@/lib/server/core/lists/served-list";
import { resourceCoverage } from "@/lib/server/core/sync/freshness";
import { mirroredIncidents } from "./mirror";

export const servedIncidents: ServedList<ListedIncident> = {
  source: incidentSource,
  coverage: resourceCoverage(mirroredIncidents),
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
    "isolation",
    "acknowledgedAt",
    "acknowledgedBy",
    "closedAt",
    "closedBy",
    "dueAt",
    "dueTarget",
    "case",
  ],
};
