import { rejectChange } from "@/lib/api/people/people";
import { handle } from "@/lib/server/core/http/handle";
import { reject } from "@/lib/server/people/changes";

export const POST = handle(rejectChange, async (context, { params }) => {
  await reject(context, params.id);
  return {};
});
