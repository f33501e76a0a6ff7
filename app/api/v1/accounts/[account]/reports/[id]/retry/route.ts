import { retryReport } from "@/lib/api/reports/reports";
import { handle } from "@/lib/server/core/http/handle";
import { retryMaking } from "@/lib/server/reports/making";

export const POST = handle(retryReport, (context, { params }) => retryMaking(context, params));
