import { z } from "zod";
import { isoTime } from "@/lib/model/lists/list";

export const scanScope = z.enum(
  ["entireComputer", "criticalAreas", "specifiedItems"],
  "must be entireComputer, criticalAreas or specifiedItems",
);
export const scanScopeLabels: Record<z.infer<typeof scanScope>, string> = {
  entireComputer: "The entire computer",
  criticalAreas: "Critical areas",
  specifiedItems: "Specified items",
};

const WEEK_IN_MINUTES = 7 * 24 * 60;

const names = z
  .array(z.string().trim().min(1, "is empty").max(1_000, "is too long"))
  .max(200, "holds more than 200 entries")
  .default([]);

export const scanSettings = z.object({
  name: z
    .string()
    .trim()
    .min(1, "is empty")
    .max(200, "is longer than 200 characters")
    .default("Scan from Parapet"),
  description: z.string().trim().max(1_000, "is longer than 1,000 characters").optional(),
  scope: scanScope.default("criticalAreas"),
  items: names.describe("Files and folders, for the scope `specifiedItems`"),
  detectHackingTools: z.boolean().default(true),
  detectSuspiciousFiles: z.boolean().default(true),
  scanCompressedFiles: z.boolean().default(true),
  excludedExtensions: names,
  excludedFiles: names,
  excludedFolders: names,
  windowMinutes: z
    .int("must be a whole number")
    .min(1, "must be at least 1")
    .max(52 * WEEK_IN_MINUTES, "must be at most a year")
    .default(WEEK_IN_MINUTES)
    .describe("How long the scan waits for a device that is offline"),
});
export type ScanSettings = z.infer<typeof scanSettings>;

/** The settings as a request gives them: each has a default, and they must fit together. */
export const scanOptions = z
  .strictObject(scanSettings.shape)
  .superRefine(({ scope, items }, context) => {
    if ((scope === "specifiedItems") === items.length > 0) return;
    const message =
      items.length > 0
        ? "go only with the scope specifiedItems"
        : "needs at least one file or folder";
    context.addIssue({ code: "custom", path: ["items"], message });
  });

/** One scan that Parapet started on one device, and how it has gone there. */
export const deviceScan = z
  .object({
    account: z.string(),
    deviceId: z.string(),
    operationId: z.string(),
    taskId: z.string(),
    jobId: z.string().nullable(),
    name: z.string(),
    scope: scanScope,
    requestedBy: z.string(),
    timestamp: isoTime,
    status: z.string().nullable().describe("As in a job; null if it could not be read"),
    detections: z.number().nullable(),
    error: z.string().nullable().describe("Why it could not be read"),
  })
  .meta({ id: "DeviceScan" });
export type DeviceScan = z.infer<typeof deviceScan>;

export type ScanVerdict = "clean" | "detections" | "unfinished" | "unread" | "none";

/** What the newest scan since a time says. Only one that succeeded and counted nothing is clean. */
export function verdictSince(scans: readonly DeviceScan[], since: string): ScanVerdict {
  const [newest] = scans
    .filter(({ timestamp }) => timestamp >= since)
    .sort((a, b) => b.timestamp.localeCompare(a.timestamp));
  if (!newest) return "none";
  if (newest.detections) return "detections";
  if (newest.status !== null && newest.status !== "succeeded") return "unfinished";
  return newest.status === null || newest.detections === null ? "unread" : "clean";
}
