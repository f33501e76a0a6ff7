import { approveOperation } from "@/lib/api/operations";
import { handle } from "@/lib/server/core/http/handle";
import { approve } from "@/lib/server/core/operations/decisions";

export const POST = handle(approveOperation, (context, { params, body }) =>
  approve(context, params.id, body.note, body.revision),
);
