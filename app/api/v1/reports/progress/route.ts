import { getReportProgress } from "@/lib/api/reports/reports";
import { handle } from "@/lib/server/core/http/handle";
import { progressOf } from "@/lib/server/reports/reads";

export const GET = handle(getReportProgress, (context, { query }) =>
  progressOf(context, query.account),
);
