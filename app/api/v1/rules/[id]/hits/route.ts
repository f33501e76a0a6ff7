import { listRuleHits } from "@/lib/api/rules";
import { handle } from "@/lib/server/core/http/handle";
import { listHits } from "@/lib/server/rules/reads";

export const GET = handle(listRuleHits, (context, { params, query }) =>
  listHits(context, params.id, query),
);
