import { resumeOwnToken } from "@/lib/api/people/profile";
import { handle } from "@/lib/server/core/http/handle";
import { resumeToken } from "@/lib/server/people/tokens";

export const POST = handle(resumeOwnToken, async (context, { params }) => {
  await resumeToken(context, params.id, "own");
  return {};
});
