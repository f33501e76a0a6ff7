import { auditSource } from "@/lib/db/audit/audit";
import type { AuditRecord } from "@/lib/model/audit/audit";
import { ownCoverage, type ServedList } from "@/lib/server/core/lists/served-list";

export const servedAudit: ServedList<AuditRecord> = {
  source: auditSource,
  coverage: ownCoverage,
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
  moreCsv: { token: ({ token }) => token?.name, tokenId: ({ token }) => token?.id },
};
