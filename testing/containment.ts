import { requestContainment } from "@/lib/api/containment";
import type { RecordKey } from "@/lib/model/lists/list";
import { planContainment } from "@/lib/server/containment/plan";
import type { Context } from "@/lib/server/core/context";
import { requestOnce } from "@/lib/server/core/operations/request";
import { md5 } from "./operations";

/** Fields for an incident with the file `md5`, on the endpoint that has this id. */
export function infected(entityId: string, name: string, more: object = {}) {
  const recommendedActions = [
    { command: "isolate", parameters: {} },
    { command: "blockProcess", parameters: { md5 } },
    { command: "deleteFile", parameters: { md5 } },
  ];
  return {
    summary: "Ransomware",
    threatDetails: { md5 },
    threatMetadata: [],
    entities: { [entityId]: { type: "endpoint", name, recommendedActions } },
    ...more,
  };
}

/** Requests a containment in process, as its route does. */
export function contain(
  context: Context,
  params: RecordKey,
  request: object,
  idempotencyKey?: string,
) {
  const body = requestContainment.body.parse({ reason: "It is spreading", ...request });
  return requestOnce(context, { params, body, idempotencyKey }, () =>
    planContainment(context, params, body),
  );
}
