import { getDevice } from "@/lib/api/devices/devices";
import { handle } from "@/lib/server/core/http/handle";
import { liveDevice, mirroredDevice } from "@/lib/server/devices/detail";

export const GET = handle(getDevice, (context, { params, query }) =>
  query.live ? liveDevice(context, params) : mirroredDevice(context, params),
);
