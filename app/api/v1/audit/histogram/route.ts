import { auditHistogram } from "@/lib/api/audit";
import { servedAudit } from "@/lib/server/audit/list";
import { handle } from "@/lib/server/core/http/handle";
import { histogramOf } from "@/lib/server/core/lists/summaries";

export const GET = handle(auditHistogram, (context, { query }) =>
  histogramOf(context, servedAudit, query),
);
