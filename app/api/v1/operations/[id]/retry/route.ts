import { retryOperation } from "@/lib/api/operations";
import { handle } from "@/lib/server/core/http/handle";
import { retry } from "@/lib/server/core/operations/decisions";

export const POST = handle(retryOperation, (context, { params, body }) =>
  retry(context, params.id, body.unchanged),
);
