import { z } from "zod";
import { securityEvent } from "@/lib/model/events/event";
import { incident } from "@/lib/model/incidents/incident";
import { missingData, isoTime } from "@/lib/model/lists/list";
import {
  kindLabels,
  operationState,
  outcome,
  type StepSpec,
} from "@/lib/model/operations/operation";
import { specTitle } from "@/lib/model/operations/operation-titles";
import { ruleRef } from "@/lib/model/rules/rule-ref";
import { scanScopeLabels } from "@/lib/model/tasks/scan";

/** Entries of the same moment come in this order. */
export const timelineKind = z.enum(
  ["scan", "operation", "incident", "event"],
  "must be incident, event, operation or scan",
);
export type TimelineKind = z.infer<typeof timelineKind>;

export const timelineKindLabels: Record<TimelineKind, string> = {
  incident: "Incidents",
  event: "Events",
  operation: "Operations",
  scan: "Scans",
};

const entry = z.object({
  id: z.string().describe("Unique within its kind"),
  timestamp: isoTime.nullable(),
});

export const deviceEntry = z
  .discriminatedUnion("kind", [
    entry.extend({ kind: z.literal("incident"), incident }),
    entry.extend({ kind: z.literal("event"), event: securityEvent }),
    entry.extend({
      kind: z.enum(["operation", "scan"]),
      operation: z.object({
        id: z.string(),
        state: operationState,
        requestedBy: z.string(),
        rule: ruleRef.optional(),
        reason: z.string(),
      }),
      title: z.string().describe("What it does to this device. A containment has an entry a step"),
      outcome: outcome.describe("On this device, whatever became of the other targets"),
      detail: z.string().nullable(),
      taskId: z.string().nullable().describe("Of a scan that has been started"),
    }),
  ])
  .meta({ id: "DeviceEntry" });
export type DeviceEntry = z.infer<typeof deviceEntry>;

export type OperationEntry = Extract<DeviceEntry, { operation: unknown }>;

export const deviceTimeline = z.object({
  items: z.array(deviceEntry),
  nextCursor: z.string().nullable(),
  withheld: z.array(timelineKind).describe("The kinds that this person may not see"),
  incomplete: z.array(missingData.extend({ kind: timelineKind })),
});
export type DeviceTimeline = z.infer<typeof deviceTimeline>;

/** An operation's own title counts its targets, which is no use on one device's timeline. */
export function titleOnDevice(spec: StepSpec): string {
  switch (spec.kind) {
    case "scan":
      return `${spec.options.name} · ${scanScopeLabels[spec.options.scope]}`;
    case "assignConfiguration":
      return `${kindLabels[spec.kind]} to ${spec.options.configurationName}`;
    case "action":
      return specTitle(spec, 1);
    default:
      return kindLabels[spec.kind];
  }
}
