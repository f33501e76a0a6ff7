import { startCallerCheck } from "@/lib/api/mfa/mfa";
import { handle } from "@/lib/server/core/http/handle";
import { beginCallerCheck } from "@/lib/server/mfa/caller-check";

export const POST = handle(startCallerCheck, (context, { params, body }) =>
  beginCallerCheck(context, params.account, body),
);
