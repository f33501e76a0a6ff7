import { rejectOperation } from "@/lib/api/operations";
import { handle } from "@/lib/server/http/handle";
import { reject } from "@/lib/server/operations/decisions";

export const POST = handle(rejectOperation, (context, { params, body }) =>
  reject(context, params.id, body.note),
);
