import { getEventCounts } from "@/lib/api/dashboards";
import { handle } from "@/lib/server/http/handle";
import { detectionsOf } from "@/lib/server/overview/detections";

export const GET = handle(getEventCounts, (context, { query }) => detectionsOf(context, query));
