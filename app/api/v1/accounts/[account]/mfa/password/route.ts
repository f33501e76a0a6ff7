import { testPassword } from "@/lib/api/mfa/mfa";
import { handle } from "@/lib/server/core/http/handle";
import { tryPassword } from "@/lib/server/mfa/test-login";

export const POST = handle(testPassword, (context, { params, body }) =>
  tryPassword(context, params.account, body),
);
