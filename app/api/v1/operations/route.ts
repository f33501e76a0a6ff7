import { listOperations, requestOperation } from "@/lib/api/operations";
import { isOnDevices } from "@/lib/model/operations/operation";
import { handle, handleList } from "@/lib/server/core/http/handle";
import { servedOperations } from "@/lib/server/core/operations/list";
import { requestOnce } from "@/lib/server/core/operations/request";
import { planBlocks } from "@/lib/server/actions/blocks";
import { planOnDevices } from "@/lib/server/devices/plans";
import { planBulkChange } from "@/lib/server/incidents/bulk";

export const GET = handleList(listOperations, servedOperations);

export const POST = handle(requestOperation, (context, input) =>
  requestOnce(context, input, () => {
    const { body } = input;
    if (body.kind === "block") return planBlocks(context, body);
    return isOnDevices(body) ? planOnDevices(context, body) : planBulkChange(context, body);
  }),
);
