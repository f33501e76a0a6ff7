import { changeOwnPassword } from "@/lib/api/people/profile";
import { handle } from "@/lib/server/core/http/handle";
import { replacePassword } from "@/lib/server/people/profile";

export const POST = handle(changeOwnPassword, async (context, { body }) => {
  await replacePassword(context, body);
  return {};
});
