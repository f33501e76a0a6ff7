import { getOperation } from "@/lib/api/operations";
import { handle } from "@/lib/server/http/handle";
import { receipt } from "@/lib/server/operations/request";

export const GET = handle(getOperation, (context, { params, query }) =>
  receipt(context, params.id, query.targetLimit),
);
