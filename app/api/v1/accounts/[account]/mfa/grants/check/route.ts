import { checkGrant } from "@/lib/api/mfa/grants";
import { handle } from "@/lib/server/core/http/handle";
import { reviewGrant } from "@/lib/server/mfa/grants";

export const POST = handle(checkGrant, (context, { params, body }) =>
  reviewGrant(context, params.account, body.login),
);
