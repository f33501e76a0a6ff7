import { auditSource } from "@/lib/db/audit";
import type { AuditRecord } from "@/lib/model/audit";
import { ownReach, type ServedList } from "@/lib/server/lists/served-list";

export const servedAudit: ServedList<AuditRecord> = {
  source: auditSource,
  reach: ownReach,
  csv: [
    "timestamp",
    "actor",
    "via",
    "address",
    "event",
    "account",
    "target",
    "reason",
    "outcome",
    "details",
  ],
};
