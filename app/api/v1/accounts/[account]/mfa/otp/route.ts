import { testOtp } from "@/lib/api/mfa/mfa";
import { handle } from "@/lib/server/core/http/handle";
import { tryOtp } from "@/lib/server/mfa/test-login";

export const POST = handle(testOtp, (context, { params, body }) =>
  tryOtp(context, params.account, body),
);
