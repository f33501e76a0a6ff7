import { listReports, makeReports } from "@/lib/api/reports/reports";
import { handle, handleList } from "@/lib/server/core/http/handle";
import { requestReports } from "@/lib/server/reports/making";
import { servedReports } from "@/lib/server/reports/reads";

export const GET = handleList(listReports, servedReports);

export const POST = handle(makeReports, (context, { body, idempotencyKey }) =>
  requestReports(context, body, idempotencyKey),
);
