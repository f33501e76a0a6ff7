import { getEventCounts } from "@/lib/api/overview";
import { handle } from "@/lib/server/core/http/handle";
import { detectionsOf } from "@/lib/server/overview/detections";

export const GET = handle(getEventCounts, (context, { query }) => detectionsOf(context, query));
