import { z } from "zod";
import { isoTime } from "@/lib/model/lists/list";

export const eventType = z.enum([
  "malware",
  "pup",
  "blockedProgram",
  "exploit",
  "blockedByPolicy",
  "virus",
  "spyware",
  "hackingTool",
  "phishing",
  "suspicious",
  "dangerousAction",
  "trackingCookie",
  "malwareUrl",
  "otherAntivirus",
  "intrusionAttempt",
  "blockedConnection",
  "blockedDevice",
  "indicatorOfAttack",
  "networkAttack",
]);
export type EventType = z.infer<typeof eventType>;

export const eventTypeLabels: Record<EventType, string> = {
  malware: "Malware",
  pup: "Unwanted program",
  blockedProgram: "Blocked program",
  exploit: "Exploit",
  blockedByPolicy: "Blocked by policy",
  virus: "Virus",
  spyware: "Spyware",
  hackingTool: "Hacking tool",
  phishing: "Phishing",
  suspicious: "Suspicious file",
  dangerousAction: "Dangerous action",
  trackingCookie: "Tracking cookie",
  malwareUrl: "Malware URL",
  otherAntivirus: "Other antivirus detection",
  intrusionAttempt: "Intrusion attempt",
  blockedConnection: "Blocked connection",
  blockedDevice: "Blocked peripheral",
  indicatorOfAttack: "Indicator of attack",
  networkAttack: "Network attack",
};

export const eventActionLabels = {
  allowed: "Allowed",
  allowedByList: "Allowed by a list",
  allowedByUser: "Allowed by the user",
  allowedByAdmin: "Allowed by an administrator",
  allowedInstaller: "Allowed as part of a trusted installer",
  ignored: "Ignored",
  informed: "Reported only",
  awaitingUser: "Waiting for the user",
  awaitingRestart: "Waiting for a restart",
  restored: "Restored",
  unquarantined: "Taken out of quarantine",
  blocked: "Blocked",
  blockedAtOnce: "Blocked at once",
  blockedLater: "Blocked after it started",
  writeBlocked: "Writing blocked",
  urlBlocked: "URL blocked",
  quarantined: "Quarantined",
  killed: "Process ended",
  suspended: "Process suspended",
  cleaned: "Disinfected",
  deleted: "Deleted",
  uninstalled: "Uninstalled",
  renamed: "Renamed",
  none: "None recorded",
} as const;
export type EventAction = keyof typeof eventActionLabels;

const stopping: readonly string[] = [
  "blocked",
  "blockedAtOnce",
  "blockedLater",
  "writeBlocked",
  "urlBlocked",
  "quarantined",
  "killed",
  "suspended",
  "cleaned",
  "deleted",
  "uninstalled",
  "renamed",
] satisfies EventAction[];

export const eventOutcomeLabels = {
  notStopped: "Not stopped",
  unknown: "Unknown",
  stopped: "Stopped",
} as const;

/** Only an action that is known to stop a threat counts as that. */
export function outcomeOf(action: string): keyof typeof eventOutcomeLabels {
  if (stopping.includes(action)) return "stopped";
  return action !== "none" && Object.hasOwn(eventActionLabels, action) ? "notStopped" : "unknown";
}

/** Codes in these are given as the words that a page shows. */
const words = z.string().nullable();
const endpoint = z.object({ address: words, port: z.number().nullable(), mac: words }).nullable();

const details = z.discriminatedUnion("shape", [
  z.object({
    shape: z.literal("program"),
    classification: words,
    likelihood: words,
    protectionMode: words,
    reclassifiedAs: words,
    policyRule: words,
    notAnalysedBecause: words,
    dwellSeconds: z.number().nullable().describe("For how long it was there, unclassified"),
    madeConnections: z.boolean().nullable(),
    excluded: z.boolean().nullable(),
    technology: words,
    source: z.object({ address: words, machine: words, user: words }).nullable(),
  }),
  z.object({
    shape: z.literal("exploit"),
    technique: words,
    atRisk: z.boolean().nullable(),
    protectionMode: words,
  }),
  z.object({
    shape: z.literal("antivirus"),
    category: words,
    malwareType: words,
    detectedBy: words,
    excluded: z.boolean().nullable(),
  }),
  z.object({
    shape: z.literal("intrusion"),
    activity: words,
    address: words.describe("The attacker's. The vendor seldom gives it"),
  }),
  z.object({
    shape: z.literal("connection"),
    rule: words,
    ruleObsolete: z.boolean().nullable(),
    ruleDefinition: z.array(z.object({ label: z.string(), value: z.string() })).default([]),
    direction: words,
    protocol: words,
    local: endpoint,
    remote: endpoint,
  }),
  z.object({ shape: z.literal("peripheral"), kind: words, alias: words, instanceId: words }),
  z.object({
    shape: z.literal("indicator"),
    risk: words,
    status: words,
    seenOnDevice: isoTime.nullable(),
    filed: isoTime.nullable(),
  }),
  z.object({ shape: z.literal("networkAttack"), localAddress: words, remoteAddress: words }),
]);
export type EventDetails = z.infer<typeof details>;

const mitreEntry = z.object({ id: z.string(), name: words }).nullable();

export const securityEvent = z
  .object({
    account: z.string(),
    id: z.string().describe("Its type and the vendor's id, which is unique only within a type"),
    eventId: z.string(),
    type: eventType,
    timestamp: isoTime.nullable(),
    deviceId: words,
    hostName: words,
    deviceAddress: words.default(null),
    user: words,
    name: words,
    path: words.describe("It may be a malicious URL"),
    hash: words,
    sha256: words,
    addresses: z.array(z.string()),
    action: z.string().describe("Such as `blocked`; unknown-CODE for a code with no word"),
    ran: z.boolean().nullable(),
    reachedData: z.boolean().nullable(),
    occurrences: z.number().nullable(),
    description: words.describe("The device's"),
    mitre: z.array(z.object({ tactic: mitreEntry, technique: mitreEntry })),
    details,
  })
  .meta({ id: "Event" });
export type SecurityEvent = z.infer<typeof securityEvent>;

export function eventTitle({ name, path, type }: SecurityEvent): string {
  return name ?? path ?? eventTypeLabels[type];
}
