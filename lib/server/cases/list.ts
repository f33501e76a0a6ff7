import { caseSource } from "@/lib/db/cases/case-list";
import type { Case } from "@/lib/model/cases/case-summary";
import type { ServedList } from "@/lib/server/core/lists/served-list";
import { resourceCoverage } from "@/lib/server/core/sync/freshness";
import { mirroredIncidents } from "@/lib/server/incidents/mirror";

export const servedCases: ServedList<Case> = {
  source: caseSource,
  // Where incidents could not be read, cases may be missing too.
  coverage: resourceCoverage(mirroredIncidents),
  csv: [
    "account",
    "id",
    "number",
    "title",
    "status",
    "severity",
    "threatScore",
    "assignee",
    "ticket",
    "disposition",
    "incidentCount",
    "openIncidentCount",
    "deviceCount",
    "firstAt",
    "lastAt",
    "acknowledgedAt",
    "acknowledgedBy",
    "closedAt",
    "closedBy",
    "dueAt",
    "dueTarget",
  ],
};
