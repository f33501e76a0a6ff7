import { createFirstAdmin } from "@/lib/api/people/invitations";
import { becomeFirstAdmin } from "@/lib/server/auth/first-admin";
import { handlePublic } from "@/lib/server/core/http/handle";

export const POST = handlePublic(createFirstAdmin, (context, { body }) =>
  becomeFirstAdmin(context, body),
);
