import { resumeTeamToken } from "@/lib/api/people/people";
import { handle } from "@/lib/server/core/http/handle";
import { resumeToken } from "@/lib/server/people/tokens";

export const POST = handle(resumeTeamToken, async (context, { params }) => {
  await resumeToken(context, params.id, "anyone");
  return {};
});
