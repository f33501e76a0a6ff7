import { getInstaller } from "@/lib/api/deployment";
import { installerOf } from "@/lib/server/devices/deployment";
import { handle } from "@/lib/server/http/handle";

export const GET = handle(getInstaller, (context, { params, query }) =>
  installerOf(context, params.account, query),
);
