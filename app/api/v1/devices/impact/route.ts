import { previewDevices } from "@/lib/api/devices/devices";
import { handle } from "@/lib/server/core/http/handle";
import { impactOf } from "@/lib/server/devices/impact";

export const POST = handle(previewDevices, (context, { body }) => impactOf(context, body.targets));
