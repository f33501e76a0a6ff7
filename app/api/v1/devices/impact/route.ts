import { previewDevices } from "@/lib/api/devices";
import { impactOf } from "@/lib/server/devices/impact";
import { handle } from "@/lib/server/http/handle";

export const POST = handle(previewDevices, (context, { body }) => impactOf(context, body.targets));
