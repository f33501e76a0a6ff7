import { z } from "zod";
import { severity } from "@/lib/model/incidents/incident";
import { isoTime } from "@/lib/model/lists/list";

export const hitOutcome = z.enum(["done", "observed", "waiting", "skipped", "failed"]);
export type HitOutcome = z.infer<typeof hitOutcome>;
export const hitOutcomeLabels: Record<HitOutcome, string> = {
  done: "Done",
  observed: "Observed",
  waiting: "Waiting",
  skipped: "Skipped",
  failed: "Failed",
};

/** Why a rule leaves an incident alone, or asks before it isolates a device. */
export const guard = z.enum([
  "severity",
  "inCase",
  "assigned",
  "reopened",
  "containRule",
  "otherRule",
  "noDevice",
  "isolated",
  "consent",
  "server",
  "protected",
  "unknownType",
  "byName",
  "old",
  "judged",
  "released",
  "cap",
  "paused",
]);
export type Guard = z.infer<typeof guard>;

/** Each is a clause, to follow "because". */
export const guardWords: Record<Guard, string> = {
  severity: "its severity is not one that the rule may close",
  inCase: "it is in a case",
  assigned: "it is assigned",
  reopened: "it was reopened",
  containRule: "a contain rule matches it too",
  otherRule: "another rule came first",
  noDevice: "it is on no device",
  isolated: "the device is isolated already",
  consent: "the account has not agreed to automatic containment",
  server: "the device is a server",
  protected: "the device is protected",
  unknownType: "the device is not known to be a workstation or a laptop",
  byName: "the device is known only by its name",
  old: "the incident is more than an hour old",
  judged: "a person has judged the incident",
  released: "a person released the device in the last 24 hours",
  cap: "the hourly cap on isolations is reached",
  paused: "all rules were paused",
};

export const hit = z
  .object({
    account: z.string(),
    id: z.string().describe("The incident's"),
    timestamp: isoTime.describe("When the rule matched it"),
    summary: z.string(),
    severity,
    host: z.string().nullable(),
    outcome: hitOutcome.describe("`waiting` is for approval, or to be sent"),
    guard: guard.nullable().describe("The guard that held it back, if one did"),
    reason: z.string(),
    operation: z.string().nullable(),
  })
  .meta({ id: "RuleHit" });
export type Hit = z.infer<typeof hit>;
