import { createOwnToken, listTokens } from "@/lib/api/people/profile";
import { handle } from "@/lib/server/core/http/handle";
import { issueToken, ownTokens } from "@/lib/server/people/tokens";

export const GET = handle(listTokens, async (context) => ({ items: await ownTokens(context) }));

export const POST = handle(createOwnToken, async (context, { body }) => ({
  token: await issueToken(context, body),
}));
