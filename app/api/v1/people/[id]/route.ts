import { changeAccess } from "@/lib/api/people/people";
import { handle } from "@/lib/server/core/http/handle";
import { setAccess } from "@/lib/server/people/people";

export const PATCH = handle(changeAccess, (context, { params, body }) =>
  setAccess(context, params.id, body),
);
