import { revokeTeamToken } from "@/lib/api/people/people";
import { handle } from "@/lib/server/core/http/handle";
import { dropToken } from "@/lib/server/people/tokens";

export const DELETE = handle(revokeTeamToken, async (context, { params }) => {
  await dropToken(context, params.id, "anyone");
  return {};
});
