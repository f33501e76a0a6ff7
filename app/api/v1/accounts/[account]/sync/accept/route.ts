import { acceptAbsence } from "@/lib/api/sync";
import { handle } from "@/lib/server/http/handle";
import { acceptDoubtedPass } from "@/lib/server/sync/report";

export const POST = handle(acceptAbsence, (context, { params, body }) =>
  acceptDoubtedPass(context, params.account, body.list),
);
