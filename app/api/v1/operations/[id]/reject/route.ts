import { rejectOperation } from "@/lib/api/operations";
import { handle } from "@/lib/server/core/http/handle";
import { reject } from "@/lib/server/core/operations/decisions";

export const POST = handle(rejectOperation, (context, { params, body }) =>
  reject(context, params.id, body.note),
);
