import { sendReport } from "@/lib/api/reports/reports";
import { handle } from "@/lib/server/core/http/handle";
import { sendOne } from "@/lib/server/reports/sending";

export const POST = handle(sendReport, (context, { params, body }) =>
  sendOne(context, params, body),
);
