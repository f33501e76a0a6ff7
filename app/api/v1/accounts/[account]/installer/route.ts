import { getInstaller } from "@/lib/api/devices/deployment";
import { handle } from "@/lib/server/core/http/handle";
import { installerOf } from "@/lib/server/devices/deployment";

export const GET = handle(getInstaller, (context, { params, query }) =>
  installerOf(context, params.account, query),
);
