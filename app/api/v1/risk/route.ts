import { getRisk } from "@/lib/api/risk/risk";
import { handle } from "@/lib/server/core/http/handle";
import { riskDashboardOf } from "@/lib/server/risk/dashboard";

export const GET = handle(getRisk, (context, { query }) => riskDashboardOf(context, query));
