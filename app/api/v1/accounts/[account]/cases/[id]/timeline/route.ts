import { getCaseTimeline } from "@/lib/api/cases/response";
import { timelineOfCase } from "@/lib/server/cases/timeline";
import { handle } from "@/lib/server/core/http/handle";

export const GET = handle(getCaseTimeline, (context, { params }) =>
  timelineOfCase(context, params),
);
