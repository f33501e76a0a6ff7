import { createOwnToken, listTokens } from "@/lib/api/people/profile";
import { handle } from "@/lib/server/core/http/handle";
import { mintToken, ownTokens } from "@/lib/server/people/tokens";

export const GET = handle(listTokens, async (context) => ({ items: await ownTokens(context) }));

export const POST = handle(createOwnToken, async (context, { body }) => ({
  token: await mintToken(context, body),
}));
