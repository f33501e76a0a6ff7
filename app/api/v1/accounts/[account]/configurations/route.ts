import { listConfigurations } from "@/lib/api/devices/deployment";
import { configurationsOf } from "@/lib/server/devices/deployment";
import { handle } from "@/lib/server/core/http/handle";

export const GET = handle(listConfigurations, (context, { params }) =>
  configurationsOf(context, params.account),
);
