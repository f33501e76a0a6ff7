import { listTeamTokens } from "@/lib/api/people/people";
import { handle } from "@/lib/server/core/http/handle";
import { teamTokens } from "@/lib/server/people/tokens";

export const GET = handle(listTeamTokens, async (context) => ({
  items: await teamTokens(context),
}));
