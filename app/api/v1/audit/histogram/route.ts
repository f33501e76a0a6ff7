import { auditHistogram } from "@/lib/api/audit";
import { servedAudit } from "@/lib/server/audit/list";
import { handle } from "@/lib/server/http/handle";
import { histogramOf } from "@/lib/server/lists/summaries";

export const GET = handle(auditHistogram, (context, { query }) =>
  histogramOf(context, servedAudit, query),
);
