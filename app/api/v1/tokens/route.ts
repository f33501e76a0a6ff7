import { listTeamTokens } from "@/lib/api/team";
import { handle } from "@/lib/server/http/handle";
import { teamTokens } from "@/lib/server/people/tokens";

export const GET = handle(listTeamTokens, async (context) => ({
  items: await teamTokens(context),
}));
