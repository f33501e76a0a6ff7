import { changeAccess } from "@/lib/api/team";
import { handle } from "@/lib/server/http/handle";
import { setAccess } from "@/lib/server/people/members";

export const PATCH = handle(changeAccess, (context, { params, body }) =>
  setAccess(context, params.id, body),
);
