import { listOperations, requestOperation } from "@/lib/api/operations";
import { handle, handleList } from "@/lib/server/core/http/handle";
import { servedOperations } from "@/lib/server/core/operations/list";
import { requestOnce } from "@/lib/server/core/operations/request";
import { planOperation } from "@/lib/server/start/operation-kinds";

export const GET = handleList(listOperations, servedOperations);

export const POST = handle(requestOperation, (context, input) =>
  requestOnce(context, input, () => planOperation(context, input.body)),
);
