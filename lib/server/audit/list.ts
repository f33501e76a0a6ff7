import { auditSource } from "@/lib/db/audit/audit";
import { ruleRefs } from "@/lib/db/rules/rules";
import type { AuditRecord } from "@/lib/model/audit/audit";
import { ownCoverage, type ServedList } from "@/lib/server/core/lists/served-list";

export const servedAudit: ServedList<AuditRecord> = {
  source: auditSource,
  coverage: ownCoverage,
  async forReader({ db, actor }, records) {
    const ruleOf = ({ via, details: { rule } }: AuditRecord): string =>
      via === "rule" && typeof rule === "string" ? rule : "";
    const refOf = await ruleRefs(db, actor.scope, records.map(ruleOf).filter(Boolean));
    return records.map((record) => {
      const { name } = refOf(ruleOf(record));
      return name === null ? record : { ...record, actor: `Rule: ${name}` };
    });
  },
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
