import { getCaseReport } from "@/lib/api/cases/response";
import { caseReport } from "@/lib/server/cases/report";
import { handle } from "@/lib/server/core/http/handle";

export const GET = handle(getCaseReport, (context, { params, query }) =>
  caseReport(context, params, query.format),
);
