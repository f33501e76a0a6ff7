import { lookUpUser } from "@/lib/api/mfa";
import { handle } from "@/lib/server/http/handle";
import { lookUp } from "@/lib/server/mfa/users";

export const POST = handle(lookUpUser, (context, { params, body }) =>
  lookUp(context, params.account, body),
);
