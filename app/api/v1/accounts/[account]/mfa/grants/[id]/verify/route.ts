import { verifyGrant } from "@/lib/api/mfa/grants";
import { handle } from "@/lib/server/core/http/handle";
import { finishGrant } from "@/lib/server/mfa/grants";

export const POST = handle(verifyGrant, (context, { params, body }) =>
  finishGrant(context, params, body),
);
