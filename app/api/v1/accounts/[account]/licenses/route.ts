import { listLicences } from "@/lib/api/deployment";
import { licencesOf } from "@/lib/server/devices/deployment";
import { handle } from "@/lib/server/http/handle";

export const GET = handle(listLicences, (context, { params }) =>
  licencesOf(context, params.account),
);
