import { listRuleDestinations } from "@/lib/api/rules";
import { handle } from "@/lib/server/core/http/handle";
import { destinationsFor } from "@/lib/server/rules/reads";

export const GET = handle(listRuleDestinations, async (context) => ({
  items: await destinationsFor(context),
}));
