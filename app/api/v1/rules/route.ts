import { addRule, listRules } from "@/lib/api/rules";
import { handle } from "@/lib/server/core/http/handle";
import { serveList } from "@/lib/server/core/lists/serve-list";
import { createRule } from "@/lib/server/rules/changes";
import { servedRules } from "@/lib/server/rules/reads";

export const GET = handle(listRules, (context, { query }) =>
  serveList(context, servedRules(context), query),
);

export const POST = handle(addRule, (context, { body, idempotencyKey }) =>
  createRule(context, body, idempotencyKey),
);
