import { getOverview } from "@/lib/api/overview";
import { handle } from "@/lib/server/core/http/handle";
import { overviewOf } from "@/lib/server/overview/overview";

export const GET = handle(getOverview, (context, { query }) => overviewOf(context, query));
