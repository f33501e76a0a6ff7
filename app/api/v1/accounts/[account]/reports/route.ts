import { makeReport } from "@/lib/api/reports/reports";
import { handle } from "@/lib/server/core/http/handle";
import { requestReport } from "@/lib/server/reports/making";

export const POST = handle(makeReport, (context, { params, body, idempotencyKey }) =>
  requestReport(context, params.account, body, idempotencyKey),
);
