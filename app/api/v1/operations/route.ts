import { listOperations, requestOperation } from "@/lib/api/operations";
import { isOnDevices } from "@/lib/model/operations/operation";
import { planOnDevices } from "@/lib/server/devices/plans";
import { handle, handleList } from "@/lib/server/core/http/handle";
import { planBulkChange } from "@/lib/server/incidents/bulk";
import { servedOperations } from "@/lib/server/core/operations/list";
import { requestOnce } from "@/lib/server/core/operations/request";

export const GET = handleList(listOperations, servedOperations);

export const POST = handle(requestOperation, (context, input) =>
  requestOnce(context, input, () =>
    isOnDevices(input.body)
      ? planOnDevices(context, input.body)
      : planBulkChange(context, input.body),
  ),
);
