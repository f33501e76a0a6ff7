import { startCallerCheck } from "@/lib/api/mfa";
import { handle } from "@/lib/server/http/handle";
import { beginCallerCheck } from "@/lib/server/mfa/caller-check";

export const POST = handle(startCallerCheck, (context, { params, body }) =>
  beginCallerCheck(context, params.account, body),
);
