import { listDeviceScans } from "@/lib/api/tasks";
import { handle } from "@/lib/server/core/http/handle";
import { scansOf } from "@/lib/server/tasks/device-scans";

export const POST = handle(listDeviceScans, (context, { body }) =>
  scansOf(context, body.targets, body.limit),
);
