import { startTransaction } from "@/lib/api/mfa/mfa";
import { handle } from "@/lib/server/core/http/handle";
import { beginTransaction } from "@/lib/server/mfa/test-login";

export const POST = handle(startTransaction, (context, { params, body }) =>
  beginTransaction(context, params.account, body),
);
