import { getCaseReport } from "@/lib/api/case-response";
import { caseReport } from "@/lib/server/cases/report";
import { handle } from "@/lib/server/core/http/handle";

export const GET = handle(getCaseReport, (context, { params }) => caseReport(context, params));
