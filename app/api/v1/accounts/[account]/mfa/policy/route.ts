import { lookUpUser } from "@/lib/api/mfa/mfa";
import { handle } from "@/lib/server/core/http/handle";
import { lookUp } from "@/lib/server/mfa/users";

export const POST = handle(lookUpUser, (context, { params, body }) =>
  lookUp(context, params.account, body),
);
