import { getOverview } from "@/lib/api/dashboards";
import { handle } from "@/lib/server/http/handle";
import { overviewOf } from "@/lib/server/overview/overview";

export const GET = handle(getOverview, (context, { query }) => overviewOf(context, query));
