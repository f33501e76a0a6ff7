import { getOperation } from "@/lib/api/operations";
import { handle } from "@/lib/server/core/http/handle";
import { receipt } from "@/lib/server/core/operations/request";

export const GET = handle(getOperation, (context, { params, query }) =>
  receipt(context, params.id, query.targetLimit),
);
