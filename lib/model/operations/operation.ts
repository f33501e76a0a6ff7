import { z } from "zod";
import { actionPlan } from "@/lib/model/actions/action";
import { isolateOptions, onExpiry, rebootOptions } from "@/lib/model/devices/operation-options";
import { disposition, incidentStatus } from "@/lib/model/incidents/incident";
import { isoTime } from "@/lib/model/lists/list";
import { ruleRef } from "@/lib/model/rules/rule-ref";
import { scanSettings } from "@/lib/model/tasks/scan";

export const operationState = z.enum([
  "awaitingApproval",
  "running",
  "finished",
  "rejected",
  "cancelled",
]);
export type OperationState = z.infer<typeof operationState>;
export const stateLabels: Record<OperationState, string> = {
  awaitingApproval: "Waiting for approval",
  running: "Running",
  finished: "Finished",
  rejected: "Rejected",
  cancelled: "Cancelled",
};

export const outcome = z.enum([
  "pending",
  "sending",
  "sent",
  "confirmed",
  "failed",
  "unknown",
  "cancelled",
  "superseded",
]);
export type Outcome = z.infer<typeof outcome>;
export const outcomeWords: Record<Outcome, { label: string; meaning: string }> = {
  pending: { label: "Pending", meaning: "Not sent yet." },
  sending: { label: "Sending", meaning: "The call is under way." },
  sent: { label: "Sent", meaning: "The vendor accepted it, and has not yet shown it as done." },
  confirmed: { label: "Confirmed", meaning: "The vendor shows it as done." },
  failed: { label: "Failed", meaning: "It was not done." },
  unknown: {
    label: "Unknown",
    meaning: "It may or may not have been done. It is not sent again by itself.",
  },
  cancelled: {
    label: "Not sent",
    meaning: "It was cancelled, rejected, skipped or superseded first.",
  },
  superseded: {
    label: "Superseded",
    meaning: "It was sent, and a newer change came before the vendor showed it as done.",
  },
};

export function noOutcomes(): Record<Outcome, number> {
  return {
    pending: 0,
    sending: 0,
    sent: 0,
    confirmed: 0,
    failed: 0,
    unknown: 0,
    cancelled: 0,
    superseded: 0,
  };
}

export const statusChange = z.object({
  status: incidentStatus,
  disposition: disposition.optional(),
});

const action = z.object({ kind: z.literal("action"), options: actionPlan });
const isolate = z.object({
  kind: z.literal("isolate"),
  options: isolateOptions.extend({ until: isoTime.nullable(), onExpiry }),
});
const scan = z.object({
  kind: z.literal("scan"),
  options: scanSettings.extend({
    notAfter: isoTime.nullish().describe("The next run of its schedule, at which its window ends"),
    incidentId: z.string().optional().describe("The incident that it was requested from"),
  }),
});

const block = z.object({
  kind: z.literal("block"),
  options: z.object({
    addresses: z.array(z.string()).describe("Each once. A target is one of them in one account"),
  }),
});

const share = { targetCount: z.number() };
const containmentStep = z.discriminatedUnion("kind", [
  isolate.extend(share),
  action.extend(share),
  scan.extend(share),
]);
export type ContainmentStep = z.infer<typeof containmentStep>;

/** What an operation does to its targets. */
export const spec = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("setStatus"), options: statusChange }),
  z.object({ kind: z.literal("assign"), options: z.object({ assignee: z.string().nullable() }) }),
  z.object({ kind: z.literal("release"), options: z.object({}) }),
  z.object({ kind: z.literal("reboot"), options: rebootOptions }),
  z.object({
    kind: z.literal("assignConfiguration"),
    options: z.object({ configurationId: z.string(), configurationName: z.string() }),
  }),
  z.object({
    kind: z.literal("contain"),
    options: z.object({
      incidentAccount: z.string(),
      incidentId: z.string(),
      incidentSummary: z.string(),
      case: z
        .object({ id: z.string(), title: z.string(), incidents: z.array(z.string()) })
        .optional()
        .describe("Set if it contains a case, as that was then. The incident is its worst"),
      moreIncidents: z.number().optional().describe("How many others a rule contains with it"),
      hashes: z.array(z.string()).describe("Those by which it was widened, if it was"),
      steps: z.array(containmentStep).describe("In the order in which they are sent"),
    }),
  }),
  action,
  isolate,
  scan,
  block,
]);
export type OperationSpec = z.infer<typeof spec>;
export type OptionsOf<Kind extends OperationSpec["kind"]> = Extract<
  OperationSpec,
  { kind: Kind }
>["options"];

export type StepSpec = Exclude<OperationSpec, { kind: "contain" }>;
export type DeviceSpec = Exclude<
  StepSpec,
  { kind: "setStatus" | "assign" | "action" | "block" | "scan" }
>;

export function isOnDevices<One extends { kind: OperationSpec["kind"] }>(
  one: One,
): one is Extract<One, { kind: DeviceSpec["kind"] | "scan" }> {
  return !["setStatus", "assign", "action", "block", "contain"].includes(one.kind);
}

export const kindLabels: Record<OperationSpec["kind"], string> = {
  setStatus: "Change of status",
  assign: "Assignment",
  action: "Response action",
  block: "Block of addresses",
  contain: "Containment",
  isolate: "Isolation",
  release: "Release",
  reboot: "Reboot",
  scan: "Scan",
  assignConfiguration: "Change of configuration",
};

export const operationTarget = z
  .object({
    account: z.string(),
    id: z.string(),
    label: z.string().describe("Its name when the operation was requested"),
    step: z.number().describe("In a containment, the index of its step. Otherwise 0"),
    outcome,
    detail: z.string().nullable(),
    actionId: z.string().nullable(),
    taskId: z.string().nullable().describe("Of a scan"),
    sentAt: isoTime.nullable(),
    unchangedAt: isoTime
      .nullable()
      .describe("Of an unknown one: when a later read showed its record as it was before the call"),
    retryable: z.boolean().describe("It failed or is unchanged, and is not retried or superseded"),
  })
  .meta({ id: "OperationTarget" });
export type OperationTarget = z.infer<typeof operationTarget>;

const facts = z.object({
  id: z.string(),
  title: z.string(),
  state: operationState,
  reason: z.string(),
  account: z.string().nullable().describe("Null if it spans several"),
  accounts: z.array(z.string()),
  requestedBy: z.string().describe("A person's address, `rule`, or `Parapet`"),
  rule: ruleRef.nullable().describe("The rule that requested it"),
  revision: z.number().describe("Rises when a rule adds devices to its waiting request"),
  requestedAt: isoTime,
  approvalReason: z.string().nullable().describe("Why it needs an admin, if it does"),
  approvedBy: z.string().nullable(),
  startedAt: isoTime.nullable(),
  endedBy: z.string().nullable().describe("Who rejected or cancelled it"),
  endedAt: isoTime.nullable(),
  note: z.string().nullable().describe("Said with the approval, rejection or cancellation"),
  retryOf: z.string().nullable(),
  retriedAs: z.string().nullable(),
  closedIncident: z
    .object({ disposition: disposition.nullable() })
    .nullable()
    .describe("While it waits for approval: set if the incident that it responds to is closed"),
  targetCount: z.number(),
  counts: z.record(outcome, z.number()),
  targets: z.array(operationTarget).describe("In a list, only the first 20 of each step"),
});

const [setStatus, assign, release, reboot, assignConfiguration, contain] = spec.options;
export const operation = z
  .discriminatedUnion("kind", [
    facts.extend(setStatus.shape),
    facts.extend(assign.shape),
    facts.extend(action.shape),
    facts.extend(isolate.shape),
    facts.extend(release.shape),
    facts.extend(reboot.shape),
    facts.extend(assignConfiguration.shape),
    facts.extend(scan.shape),
    facts.extend(contain.shape),
    facts.extend(block.shape),
  ])
  .meta({ id: "Operation" });
export type Operation = z.infer<typeof operation>;
