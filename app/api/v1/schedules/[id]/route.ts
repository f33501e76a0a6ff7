import { deleteSchedule, editSchedule, getSchedule } from "@/lib/api/schedules";
import { handle } from "@/lib/server/core/http/handle";
import { changeSchedule, dropSchedule } from "@/lib/server/schedules/changes";
import { oneSchedule } from "@/lib/server/schedules/reads";

export const GET = handle(getSchedule, (context, { params }) => oneSchedule(context, params.id));

export const PATCH = handle(editSchedule, (context, { params, body }) =>
  changeSchedule(context, params.id, body),
);

export const DELETE = handle(deleteSchedule, (context, { params }) =>
  dropSchedule(context, params.id),
);
