import { extendIsolation } from "@/lib/api/devices/devices";
import { moveEnd } from "@/lib/server/devices/isolations";
import { handle } from "@/lib/server/core/http/handle";

export const PATCH = handle(extendIsolation, (context, { params, body }) =>
  moveEnd(context, params, body.until),
);
