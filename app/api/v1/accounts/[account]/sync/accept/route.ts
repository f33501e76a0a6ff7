import { acceptAbsence } from "@/lib/api/sync";
import { handle } from "@/lib/server/core/http/handle";
import { acceptDoubtedPass } from "@/lib/server/core/sync/report";

export const POST = handle(acceptAbsence, (context, { params, body }) =>
  acceptDoubtedPass(context, params.account, body.list),
);
