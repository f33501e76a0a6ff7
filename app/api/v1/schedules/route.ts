import { addSchedule, listSchedules } from "@/lib/api/schedules";
import { handle } from "@/lib/server/core/http/handle";
import { createSchedule } from "@/lib/server/schedules/changes";
import { schedulesFor } from "@/lib/server/schedules/reads";

export const GET = handle(listSchedules, async (context, { query }) => ({
  items: await schedulesFor(context, query.account),
}));

export const POST = handle(addSchedule, (context, { body }) => createSchedule(context, body));
