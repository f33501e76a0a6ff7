import { verifyGrant } from "@/lib/api/grants";
import { handle } from "@/lib/server/http/handle";
import { finishGrant } from "@/lib/server/mfa/grants";

export const POST = handle(verifyGrant, (context, { params, body }) =>
  finishGrant(context, params, body),
);
