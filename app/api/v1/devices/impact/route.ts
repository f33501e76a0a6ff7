import { previewDevices } from "@/lib/api/devices/devices";
import { impactOf } from "@/lib/server/devices/impact";
import { handle } from "@/lib/server/core/http/handle";

export const POST = handle(previewDevices, (context, { body }) => impactOf(context, body.targets));
