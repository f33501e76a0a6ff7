import { z } from "zod";
import { disposition } from "@/lib/model/incidents/incident";
import { isoTime } from "@/lib/model/lists/list";
import { accountScope, emailAddress, type Permission } from "@/lib/model/people/people";
import { DAY } from "@/lib/model/time/time";

/** How long a close rule lasts, unless it is given an end. */
export const CLOSE_RULE_LASTS = 90 * DAY;
/** The period of a preview, and of a rule's chart. */
export const RULE_HISTORY_DAYS = 30;

export const ruleMode = z.enum(["off", "observe", "on"], "must be off, observe or on");
export type RuleMode = z.infer<typeof ruleMode>;
export const modeLabels: Record<RuleMode, string> = { off: "Off", observe: "Observing", on: "On" };

export const ruleAction = z.discriminatedUnion(
  "kind",
  [
    z.strictObject({
      kind: z.literal("close"),
      disposition,
      maxSeverity: z
        .enum(["medium", "high", "critical"], "must be medium, high or critical")
        .optional()
        .describe("The worst that it closes. Only an admin may allow more than medium"),
    }),
    z.strictObject({ kind: z.literal("assign"), assignee: emailAddress }),
    z.strictObject({
      kind: z.literal("notify"),
      webhook: z.string().min(1, "is empty").max(256, "is too long"),
    }),
    z.strictObject({ kind: z.literal("contain") }),
  ],
  "must be close, assign, notify or contain",
);
export type RuleAction = z.infer<typeof ruleAction>;
export type ActionKind = RuleAction["kind"];

export const actionLabels: Record<ActionKind, string> = {
  close: "Close",
  assign: "Assign",
  notify: "Notify",
  contain: "Contain",
};

/** What it takes to own a rule with this action, or to change one. */
export function permissionFor(action: RuleAction): Permission {
  const closesWorse = action.kind === "close" && (action.maxSeverity ?? "medium") !== "medium";
  return action.kind === "contain" || closesWorse ? "rules:contain" : "rules:manage";
}

/** What a person sets. */
export const ruleSettings = z.object({
  name: z.string(),
  q: z.string().describe("A search of the incidents"),
  accounts: accountScope,
  action: ruleAction,
  mode: ruleMode,
  reason: z.string(),
  expiresAt: isoTime.nullable().describe("When it ends. A close rule always has an end"),
});
export type RuleSettings = z.infer<typeof ruleSettings>;

export const rule = ruleSettings
  .extend({
    id: z.string(),
    account: z.string().nullable().describe("Null if it spans several"),
    owner: z.string().describe("Who last saved it or switched it on. It has their rights"),
    revision: z.number(),
    createdAt: isoTime,
    changedAt: isoTime,
    ended: z.boolean(),
    stopped: z.boolean().describe("It cannot run, in some or all accounts. `lastError` says why"),
    lastError: z.string().nullable().describe("Why it is stopped, or else what last failed"),
    lastErrorAt: isoTime.nullable(),
    pendingChange: z
      .object({ id: z.string(), requestedBy: z.string(), to: ruleSettings })
      .nullable()
      .describe("What waits for a second admin, under the two-person rule"),
    hitsByDay: z.array(z.number()).describe("For 30 days in UTC, ending today"),
    lastHitAt: isoTime.nullable(),
  })
  .meta({ id: "Rule" });
export type Rule = z.infer<typeof rule>;

const cap = z
  .int("must be a whole number")
  .min(0, "must be at least 0")
  .max(1_000, "must be at most 1,000");

/** How many devices rules may isolate unasked in an hour. */
export const ruleCaps = z.object({ devicesPerAccount: cap, devicesInAll: cap });
export type RuleCaps = z.infer<typeof ruleCaps>;

export const automationSettings = ruleCaps.extend({
  paused: z.boolean(),
  pausedBy: z.string().nullable().describe("Null if a restore paused them"),
  pausedAt: isoTime.nullable(),
});
export type AutomationSettings = z.infer<typeof automationSettings>;

export const defaultAutomation: AutomationSettings = {
  paused: false,
  pausedBy: null,
  pausedAt: null,
  devicesPerAccount: 5,
  devicesInAll: 25,
};
