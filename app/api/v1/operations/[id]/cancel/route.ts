import { cancelOperation } from "@/lib/api/operations";
import { handle } from "@/lib/server/http/handle";
import { cancel } from "@/lib/server/operations/decisions";

export const POST = handle(cancelOperation, (context, { params, body }) =>
  cancel(context, params.id, body.note),
);
