import { cancelOperation } from "@/lib/api/operations";
import { handle } from "@/lib/server/core/http/handle";
import { cancel } from "@/lib/server/core/operations/decisions";

export const POST = handle(cancelOperation, (context, { params, body }) =>
  cancel(context, params.id, body.note),
);
