import { z } from "zod";
import { isoTime } from "@/lib/model/lists/list";
import { deviceFactor, riskLevel, riskReport } from "@/lib/model/risk/risk";
import { HOUR } from "@/lib/model/time/time";
import { ruleRef } from "@/lib/model/rules/rule-ref";
import { onExpiry } from "./operation-options";

export const deviceLabels = {
  type: { workstation: "Workstation", laptop: "Laptop", server: "Server", mobile: "Mobile" },
  platform: { windows: "Windows", linux: "Linux", macos: "macOS", android: "Android", ios: "iOS" },
  isolation: {
    none: "Not isolated",
    isolating: "Applying isolation",
    isolated: "Isolated",
    releasing: "Removing isolation",
  },
  licence: {
    assigned: "Assigned",
    notAssigned: "Not assigned",
    releasedByHand: "Released by hand",
    releasedAutomatically: "Released automatically",
  },
  /** The state of protection overall, of each of its parts, and of encryption. */
  state: {
    enabled: "Enabled",
    disabled: "Disabled",
    error: "Error",
    installError: "Failed to install",
    unlicensed: "No licence",
    noInformation: "No protection or information",
    notAvailable: "Not available",
  },
  /** The update state of the engine and of its signatures. */
  update: {
    current: "Up to date",
    outdated: "Out of date",
    awaitingRestart: "Waiting for a restart",
    undefined: "Not reported",
  },
} as const;

/** A key of one of the tables above. A code that none of them has is `unknown-12`. */
const word = (table: keyof typeof deviceLabels): z.ZodString =>
  z.string().describe(`${Object.keys(deviceLabels[table]).join(", ")}, unknown or unknown-CODE`);

const reinstallError = z.object({
  part: z.enum(["agent", "protection"]),
  step: z.string(),
  cause: z.string(),
  code: z.string().nullable(),
  timestamp: isoTime.nullable(),
});

export const protectionReport = z
  .object({
    overall: word("state"),
    advanced: word("state"),
    antivirus: word("state"),
    firewall: word("state"),
    engine: word("update"),
    engineVersion: z.string().nullable(),
    knowledge: word("update"),
    knowledgeDate: isoTime.nullable(),
    reinstallErrors: z.array(reinstallError),
  })
  .meta({ id: "ProtectionReport" });
export type ProtectionReport = z.infer<typeof protectionReport>;

/** A device as the upstream's inventory describes it. */
export const inventoryRecord = z.object({
  account: z.string(),
  id: z.string(),
  hostName: z.string(),
  description: z.string().nullable(),
  domain: z.string().nullable(),
  type: word("type"),
  platform: word("platform"),
  operatingSystem: z.string().nullable(),
  ipAddress: z.string().nullable(),
  macAddresses: z.array(z.string()),
  users: z.array(z.string()),
  group: z.string().nullable(),
  directoryName: z.string().nullable(),
  configurationId: z.string().nullable(),
  configuration: z.string().nullable(),
  isolation: word("isolation"),
  encryption: word("state"),
  licence: word("licence"),
  agentVersion: z.string().nullable(),
  lastSeen: isoTime.nullable(),
  rebootRequested: z.boolean(),
  reinstallRequested: z.boolean(),
});
export type InventoryRecord = z.infer<typeof inventoryRecord>;

/** Parapet's own record of an isolation that was made through it. */
export const isolationRecord = z
  .object({
    operationId: z.string(),
    by: z.string(),
    rule: ruleRef.optional(),
    reason: z.string().nullable().describe("Null for a person who may not read its operation"),
    since: isoTime,
    until: isoTime.nullable(),
    onExpiry,
    needsApproval: z.boolean().describe("Its release at the end would wait for an admin"),
    note: z.string().nullable().describe("What Parapet did when the end came; null until then"),
  })
  .meta({ id: "IsolationRecord" });
export type IsolationRecord = z.infer<typeof isolationRecord>;

export const device = inventoryRecord
  .extend({
    protection: word("state"),
    protectionReport: protectionReport.nullable(),
    attention: z.array(z.string()).describe("What is wrong with its protection, in words"),
    risk: z.string().describe(`${riskLevel.options.join(", ")}, unknown or unknown-CODE`),
    riskCounts: riskReport.shape.counts.nullable().describe("Of its factors, by severity"),
    riskFactors: z.array(deviceFactor).describe("Worst first. Read hourly, and with its detail"),
    restartPending: z.boolean(),
    isolationRecord: isolationRecord.nullable(),
  })
  .meta({ id: "Device" });
export type Device = z.infer<typeof device>;

/** The part of a device that comes from the upstream. */
export const storedDevice = device.omit({ isolationRecord: true });
export type StoredDevice = z.infer<typeof storedDevice>;

/** What other lists of the upstream say of a device. Each is read by itself. */
export const deviceParts = z
  .object({ protection: protectionReport, risk: riskReport, factors: z.array(deviceFactor) })
  .partial();
export type DeviceParts = z.infer<typeof deviceParts>;

export const biosRecord = z.object({
  name: z.string().nullable(),
  manufacturer: z.string().nullable(),
  version: z.string().nullable(),
  serialNumber: z.string().nullable(),
  releaseDate: isoTime.nullable(),
});
export type BiosRecord = z.infer<typeof biosRecord>;

export const deviceDetail = device
  .extend({
    isProtected: z.boolean().describe("The approval rule treats it like a server"),
    bios: z.array(biosRecord).nullable().describe("Null if it was not read"),
    biosError: z.string().nullable(),
    riskError: z.string().nullable().describe("Why its risk factors may be old or missing"),
    raw: z.record(z.string(), z.unknown()).describe("The records as the vendor sent them"),
    stale: z.boolean().describe("True if this is the mirror's copy"),
    staleReason: z.string().nullable(),
  })
  .meta({ id: "DeviceDetail" });
export type DeviceDetail = z.infer<typeof deviceDetail>;

/** The upstream has no flag for it, so a device that has been silent this long counts as offline. */
export const OFFLINE_AFTER = HOUR;

export function isOffline({ lastSeen }: Pick<Device, "lastSeen">, now: number): boolean {
  return lastSeen === null || now - Date.parse(lastSeen) > OFFLINE_AFTER;
}

export function isCutOff({ isolation }: Pick<Device, "isolation">): boolean {
  return isolation === "isolated" || isolation === "isolating";
}

/** An unknown code counts as neither released nor isolated. */
export function isReleased({ isolation }: Pick<Device, "isolation">): boolean {
  return isolation === "none" || isolation === "releasing";
}
