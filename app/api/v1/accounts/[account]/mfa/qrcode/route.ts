import { testQrCode } from "@/lib/api/mfa/mfa";
import { handle } from "@/lib/server/core/http/handle";
import { tryQrCode } from "@/lib/server/mfa/test-login";

export const POST = handle(testQrCode, (context, { params, body }) =>
  tryQrCode(context, params.account, body),
);
