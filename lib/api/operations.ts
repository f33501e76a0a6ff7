import { z } from "zod";
import { limits } from "@/lib/model/limits";
import { operation, statusChange } from "@/lib/model/operation";
import { operationList } from "@/lib/model/operation-list";
import { typedText } from "@/lib/model/typed-text";
import { formatCount } from "@/lib/model/words";
import { assignee, onlyWhenClosing } from "./incident-changes";
import { listRoute } from "./list-route";
import { route } from "./route";

const id = z.string().min(1, "is empty").max(256, "is too long");

const common = {
  targets: z
    .array(z.object({ account: id, id }))
    .min(1, "is empty")
    .max(limits.operationTargets, `is past the limit of ${formatCount(limits.operationTargets)}`),
  reason: typedText
    .default("")
    .describe("For a change of status, also the comment on each incident"),
};

const operationRequest = z.discriminatedUnion(
  "kind",
  [
    z.strictObject({
      kind: z.literal("setStatus"),
      options: z.strictObject(statusChange.shape).superRefine(onlyWhenClosing),
      ...common,
    }),
    z.strictObject({ kind: z.literal("assign"), options: z.strictObject({ assignee }), ...common }),
  ],
  "must be setStatus or assign; an action is requested on its incident or account",
);
export type OperationRequest = z.infer<typeof operationRequest>;

export const listOperations = listRoute({
  path: "/operations",
  summary: "List operations: waiting, running and past",
  permission: "operations:read",
  list: operationList,
  item: operation,
});

export const requestOperation = route({
  method: "POST",
  path: "/operations",
  summary: "Change many records at once",
  permission: "operations:request",
  audit: "operation.requested",
  idempotent: true,
  body: operationRequest,
  answer: operation,
  status: 202,
});

export const getOperation = route({
  method: "GET",
  path: "/operations/{id}",
  summary: "An operation's receipt, with the outcome for every target",
  permission: "operations:read",
  query: z.object({
    targetLimit: z.coerce
      .number()
      .int()
      .min(0)
      .max(limits.operationTargets)
      .default(limits.operationTargets)
      .describe("Fewer targets, for following progress by `counts`"),
  }),
  answer: operation,
});

const decision = {
  method: "POST",
  body: z.strictObject({ note: typedText.optional() }),
  answer: operation,
} as const;

export const approveOperation = route({
  ...decision,
  path: "/operations/{id}/approve",
  summary: "Approve someone else's request, which starts it",
  permission: "operations:approve",
  audit: "operation.approved",
});

export const rejectOperation = route({
  ...decision,
  path: "/operations/{id}/reject",
  summary: "Reject a request",
  permission: "operations:approve",
  audit: "operation.rejected",
});

export const cancelOperation = route({
  ...decision,
  path: "/operations/{id}/cancel",
  summary: "Stop what has not been sent of your own operation or, as an admin, of anyone's",
  permission: "operations:request",
  audit: "operation.cancelled",
});

export const retryOperation = route({
  method: "POST",
  path: "/operations/{id}/retry",
  summary: "Request the same again on the targets that failed, as a new operation",
  permission: "operations:request",
  audit: "operation.retried",
  answer: operation,
});
