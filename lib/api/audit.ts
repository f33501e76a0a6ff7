import { auditRecord } from "@/lib/model/audit/audit";
import { auditList } from "@/lib/model/audit/audit-list";
import { histogramRoute, listRoute } from "./list-route";

export const listAudit = listRoute({
  path: "/audit",
  summary: "List who did what, to which record, and with what outcome",
  permission: "audit:read",
  list: auditList,
  item: auditRecord,
});

export const auditHistogram = histogramRoute(listAudit);
