import { listLicences } from "@/lib/api/devices/deployment";
import { handle } from "@/lib/server/core/http/handle";
import { licencesOf } from "@/lib/server/devices/deployment";

export const GET = handle(listLicences, (context, { params }) =>
  licencesOf(context, params.account),
);
