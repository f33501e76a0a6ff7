import { changeOwnPassword } from "@/lib/api/profile";
import { handle } from "@/lib/server/http/handle";
import { replacePassword } from "@/lib/server/people/profile";

export const POST = handle(changeOwnPassword, async (context, { body }) => {
  await replacePassword(context, body);
  return {};
});
