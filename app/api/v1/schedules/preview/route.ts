import { previewSchedule } from "@/lib/api/schedules";
import { handle } from "@/lib/server/core/http/handle";
import { previewRuns } from "@/lib/server/schedules/reads";

export const POST = handle(previewSchedule, (context, { body }) =>
  Promise.resolve(previewRuns(context, body)),
);
