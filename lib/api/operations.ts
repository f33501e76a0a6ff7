import { z } from "zod";
import { isolateOptions, onExpiry, rebootOptions } from "@/lib/model/devices/operation-options";
import { limits } from "@/lib/model/limits";
import { operation, statusChange } from "@/lib/model/operations/operation";
import { operationList } from "@/lib/model/operations/operation-list";
import { scanOptions } from "@/lib/model/tasks/scan";
import { typedText } from "@/lib/model/text/typed-text";
import {
  assignee,
  id,
  incidentTargets,
  momentInTime,
  onlyWhenClosing,
  otherAccounts,
  targets,
} from "./inputs";
import { listRoute } from "./list-route";
import { route } from "./route";

const onDevices = { targets, reason: typedText.min(1, "is empty"), otherAccounts };

const onIncidents = {
  targets: incidentTargets,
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
      ...onIncidents,
    }),
    z.strictObject({
      kind: z.literal("assign"),
      options: z.strictObject({ assignee }),
      ...onIncidents,
    }),
    z.strictObject({
      kind: z.literal("isolate"),
      options: z.strictObject(isolateOptions.shape).default({}),
      until: momentInTime.nullish(),
      onExpiry: onExpiry.optional(),
      ...onDevices,
    }),
    z.strictObject({
      kind: z.literal("release"),
      options: z.strictObject({}).optional(),
      ...onDevices,
    }),
    z.strictObject({
      kind: z.literal("reboot"),
      options: z.strictObject(rebootOptions.shape),
      ...onDevices,
    }),
    z.strictObject({
      kind: z.literal("assignConfiguration"),
      options: z.strictObject({ configurationId: id }),
      ...onDevices,
    }),
    z.strictObject({
      kind: z.literal("scan"),
      options: scanOptions.prefault({}),
      incidentId: id.optional().describe("The incident that it responds to, and so acknowledges"),
      targets,
      reason: typedText.default(""),
      otherAccounts,
    }),
    z.strictObject({
      kind: z.literal("block"),
      options: z
        .strictObject({
          allowLocal: z
            .boolean()
            .default(false)
            .describe("Also private, loopback and other addresses that are not on the internet"),
        })
        .prefault({}),
      ...onDevices,
      targets: targets.describe("Each `id` is an address to block in that account"),
    }),
  ],
  "must be setStatus, assign, isolate, release, reboot, assignConfiguration, scan or block",
);
export type OperationRequest = z.infer<typeof operationRequest>;
export type IncidentRequest = Extract<OperationRequest, { kind: "setStatus" | "assign" }>;
export type BlockRequest = Extract<OperationRequest, { kind: "block" }>;
export type DeviceRequest = Exclude<OperationRequest, IncidentRequest | BlockRequest>;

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
  summary: "Act on devices, block addresses, or change many incidents at once",
  description:
    "A target that Parapet does not know is still sent, and its outcome shows what happened. " +
    "An incident that changed after its `revision`, by default that at the request, is " +
    "`cancelled`, and its `detail` says by whom. `assignConfiguration` takes devices of one " +
    "account. `block` takes up to 1,000 different addresses and no network, and without " +
    "`allowLocal` a private, loopback or multicast one is a 400. If you split one request " +
    "into several, give each part the others' accounts as `otherAccounts`.",
  permission: "operations:request",
  audit: "operation.requested",
  idempotent: true,
  body: operationRequest,
  response: operation,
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
      .describe("Fewer targets of each step, for following progress by `counts`"),
  }),
  response: operation,
});

const decision = {
  method: "POST",
  body: z.strictObject({ note: typedText.optional() }),
  response: operation,
} as const;

export const approveOperation = route({
  ...decision,
  path: "/operations/{id}/approve",
  summary: "Approve someone else's request, which starts it",
  permission: "operations:approve",
  audit: "operation.approved",
  body: decision.body.extend({
    revision: z.int().optional().describe("As you saw it, by default 0. A stale one is a 409"),
  }),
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
  body: z.strictObject({
    unchanged: z
      .boolean()
      .default(false)
      .describe("Also the unknown targets that a later read showed as unchanged"),
  }),
  response: operation,
});
