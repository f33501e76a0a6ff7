import { revokeToken } from "@/lib/api/people/profile";
import { handle } from "@/lib/server/core/http/handle";
import { dropToken } from "@/lib/server/people/tokens";

export const DELETE = handle(revokeToken, async (context, { params }) => {
  await dropToken(context, params.id, "own");
  return {};
});
