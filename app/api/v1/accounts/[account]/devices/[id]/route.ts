import { getDevice } from "@/lib/api/devices/devices";
import { liveDevice, mirroredDevice } from "@/lib/server/devices/detail";
import { handle } from "@/lib/server/core/http/handle";

export const GET = handle(getDevice, (context, { params, query }) =>
  query.live ? liveDevice(context, params) : mirroredDevice(context, params),
);
