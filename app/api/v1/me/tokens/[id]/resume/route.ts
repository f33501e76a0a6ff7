import { resumeOwnToken } from "@/lib/api/profile";
import { handle } from "@/lib/server/http/handle";
import { resumeToken } from "@/lib/server/people/tokens";

export const POST = handle(resumeOwnToken, async (context, { params }) => {
  await resumeToken(context, params.id, "own");
  return {};
});
