import { startTransaction } from "@/lib/api/mfa";
import { handle } from "@/lib/server/http/handle";
import { beginTransaction } from "@/lib/server/mfa/test-login";

export const POST = handle(startTransaction, (context, { params, body }) =>
  beginTransaction(context, params.account, body),
);
