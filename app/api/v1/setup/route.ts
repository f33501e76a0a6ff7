import { createFirstAdmin } from "@/lib/api/joining";
import { becomeFirstAdmin } from "@/lib/server/auth/first-admin";
import { handlePublic } from "@/lib/server/http/handle";

export const POST = handlePublic(createFirstAdmin, (context, { body }) =>
  becomeFirstAdmin(context, body),
);
