import { getReportPdf } from "@/lib/api/reports/reports";
import { handle } from "@/lib/server/core/http/handle";
import { pdfOf } from "@/lib/server/reports/reads";

export const GET = handle(getReportPdf, (context, { params, query }) =>
  pdfOf(context, params, query.show === "inline"),
);
