import { extendIsolation } from "@/lib/api/devices/devices";
import { handle } from "@/lib/server/core/http/handle";
import { moveEnd } from "@/lib/server/devices/isolations";

export const PATCH = handle(extendIsolation, (context, { params, body }) =>
  moveEnd(context, params, body.until),
);
