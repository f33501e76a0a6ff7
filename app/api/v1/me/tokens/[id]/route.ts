import { revokeToken } from "@/lib/api/profile";
import { handle } from "@/lib/server/http/handle";
import { dropToken } from "@/lib/server/people/tokens";

export const DELETE = handle(revokeToken, async (context, { params }) => {
  await dropToken(context, params.id, "own");
  return {};
});
