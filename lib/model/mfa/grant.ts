import { z } from "zod";
import { defineList, isoTime } from "@/lib/model/lists/list";
import { MINUTE } from "@/lib/model/time/time";

export const identityCheck = z.enum(["callBack", "manager", "inPerson", "callerCheck"]);
export type IdentityCheck = z.infer<typeof identityCheck>;
export const identityCheckLabels: Record<IdentityCheck, string> = {
  callBack: "Called back on a known number",
  manager: "Confirmed by their manager",
  inPerson: "Seen in person",
  callerCheck: "Verified by a push with a reference",
};

export const grantHours = z
  .int("must be a whole number from 1 to 72")
  .min(1, "must be at least 1")
  .max(72, "must be at most 72");
export const DEFAULT_HOURS = 4;

/** How long Parapet waits for the verification code. */
export const ACTIVATION_TTL = 30 * MINUTE;
export const LINK_TTL = 15 * MINUTE;
export const GRANT_TRIES = 3;

export const grantState = z.enum([
  "awaitingCode",
  "waiting",
  "opened",
  "sending",
  "granted",
  "unknown",
  "failed",
  "expired",
  "cancelled",
]);
export type GrantState = z.infer<typeof grantState>;
export const grantStateLabels: Record<GrantState, string> = {
  awaitingCode: "Needs the verification code",
  waiting: "Link not opened yet",
  opened: "Link opened",
  sending: "Being sent",
  granted: "Granted",
  unknown: "May have been granted",
  failed: "Failed",
  expired: "Not finished in time",
  cancelled: "Cancelled",
};

/** In these, nothing is on its way to the upstream and the grant can still be made. */
export const openStates: readonly GrantState[] = ["awaitingCode", "waiting", "opened"];

export const grantWarning = z
  .object({
    kind: z.enum([
      "seriousIncidents",
      "openIncidents",
      "isolatedDevice",
      "deniedPush",
      "recentGrant",
      "uncheckedIncidents",
      "uncheckedDevices",
    ]),
    text: z.string(),
    cases: z
      .array(z.object({ account: z.string(), id: z.string() }))
      .optional()
      .describe("The cases that those incidents are in, if any"),
  })
  .meta({ id: "GrantWarning" });
export type GrantWarning = z.infer<typeof grantWarning>;

export function needsAdmin(warnings: readonly GrantWarning[]): boolean {
  return warnings.some(({ kind }) => kind === "seriousIncidents");
}

export const grant = z
  .object({
    account: z.string(),
    id: z.string(),
    username: z.string(),
    email: z.string().nullable(),
    hours: z.number(),
    reason: z.string(),
    identityCheck,
    by: z.string(),
    timestamp: isoTime,
    warnings: z.array(grantWarning).describe("Those that `by` acknowledged"),
    state: grantState,
    triesLeft: z.number(),
    deadline: isoTime.nullable().describe("By when it must be finished"),
    until: isoTime.nullable().describe("When the access ends, unless the vendor's console ends it"),
    note: z.string().nullable().describe("Why the last try did not succeed"),
  })
  .meta({ id: "Grant" });
export type Grant = z.infer<typeof grant>;

export const grantList = defineList({
  name: "grants",
  noun: { one: "grant", many: "grants" },
  fields: {
    state: { label: "State", kind: "choice", choices: grantStateLabels },
    active: {
      label: "In force",
      kind: "choice",
      choices: { true: "Yes", false: "No" },
      synonyms: { yes: "true", no: "false" },
    },
    user: { label: "User", kind: "text", facet: true },
    by: { label: "Granted by", kind: "text", facet: true },
    check: { label: "Identity check", kind: "choice", choices: identityCheckLabels },
    id: { label: "Grant id", kind: "text" },
    after: { label: "At or after", kind: "time", bound: "after" },
    before: { label: "Before", kind: "time", bound: "before" },
  },
  sorts: ["timestamp", "username", "by"],
  defaultSort: "-timestamp",
});
