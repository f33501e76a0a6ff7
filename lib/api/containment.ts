import { z } from "zod";
import { actionRequest } from "@/lib/model/commands";
import { containmentOffer } from "@/lib/model/containment/containment";
import { limits } from "@/lib/model/limits";
import { operation } from "@/lib/model/operations/operation";
import { scanOptions } from "@/lib/model/tasks/scan";
import { typedText } from "@/lib/model/text/typed-text";
import { optionalTargets, otherAccounts } from "./inputs";
import { route } from "./route";

const path = "/accounts/{account}/incidents/{id}/containment";

export const previewContainment = route({
  method: "GET",
  path,
  summary: "The devices and the recommended actions with which an incident can be contained",
  permission: "operations:request",
  response: containmentOffer,
});

const containmentRequest = z.strictObject({
  devices: optionalTargets.default([]).describe("To isolate and scan"),
  actions: z
    .array(actionRequest.omit({ comment: true }))
    .max(limits.containmentActions, `holds more than ${limits.containmentActions} actions`)
    .default([])
    .describe("From among those that `GET` lists"),
  scan: scanOptions.nullable().prefault({}).describe("Null for no scan"),
  reason: typedText.min(1, "is empty"),
  otherAccounts,
});
export type ContainmentRequest = z.infer<typeof containmentRequest>;

export const requestContainment = route({
  method: "POST",
  path,
  summary: "Isolate an incident's devices, run its recommended actions and scan, as one operation",
  description:
    "A device that `GET` does not list is a 400. Name an action by its `command` and " +
    "`entityId`, and by its `parameters` if two would match. Each scan counts towards the " +
    "10,000 targets. The reason is kept with each isolation, and is each action's comment " +
    "unless the containment spans accounts.",
  permission: "operations:request",
  audit: "operation.requested",
  idempotent: true,
  body: containmentRequest,
  response: operation,
  status: 202,
});

const casePath = "/accounts/{account}/cases/{id}/containment";

export const previewCaseContainment = route({
  ...previewContainment,
  path: casePath,
  summary: "The devices, recommended actions and outside addresses of a case that are left to do",
});

export const requestCaseContainment = route({
  ...requestContainment,
  path: casePath,
  summary: "Isolate a case's devices, run its actions and scan, as one operation",
});
