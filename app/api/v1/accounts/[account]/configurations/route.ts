import { listConfigurations } from "@/lib/api/devices/deployment";
import { handle } from "@/lib/server/core/http/handle";
import { configurationsOf } from "@/lib/server/devices/deployment";

export const GET = handle(listConfigurations, (context, { params }) =>
  configurationsOf(context, params.account),
);
