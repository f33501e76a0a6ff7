import { getDeviceTimeline } from "@/lib/api/investigation";
import { handle } from "@/lib/server/core/http/handle";
import { timelineOfDevice } from "@/lib/server/investigation/device-timeline";

export const GET = handle(getDeviceTimeline, (context, { params, query }) =>
  timelineOfDevice(context, params, query),
);
