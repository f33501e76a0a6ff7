import { getRuleUndo } from "@/lib/api/rules";
import { handle } from "@/lib/server/core/http/handle";
import { undoOffer } from "@/lib/server/rules/reads";

export const GET = handle(getRuleUndo, (context, { params, query }) =>
  undoOffer(context, params.id, query),
);
