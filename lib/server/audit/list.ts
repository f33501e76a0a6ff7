import { auditSource } from "@/lib/db/audit";
import type { AuditRecord } from "@/lib/model/audit";
import { toIso } from "@/lib/model/time";
import { narrowed } from "@/lib/server/connections/accounts";
import type { ServedList } from "@/lib/server/lists/served-list";

export const servedAudit: ServedList<AuditRecord> = {
  source: auditSource,
  // Unlike the mirror, it also holds records of accounts whose connection is gone.
  reach: ({ actor, now }, account) =>
    Promise.resolve({ scope: narrowed(actor.scope, account), asOf: toIso(now()), incomplete: [] }),
  csv: ["timestamp", "actor", "via", "address", "event", "account", "target", "outcome", "details"],
};
