import { runSchedule } from "@/lib/api/schedules";
import { handle } from "@/lib/server/core/http/handle";
import { runScheduleNow } from "@/lib/server/schedules/changes";

export const POST = handle(runSchedule, (context, { params, idempotencyKey }) =>
  runScheduleNow(context, params.id, idempotencyKey),
);
