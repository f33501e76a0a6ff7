import { sendReports } from "@/lib/api/reports/reports";
import { handle } from "@/lib/server/core/http/handle";
import { sendSeveral } from "@/lib/server/reports/sending";

export const POST = handle(sendReports, (context, { body }) => sendSeveral(context, body.reports));
