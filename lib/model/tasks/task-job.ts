import { z } from "zod";
import { isoTime } from "@/lib/model/lists/list";
import { criticalityLabels } from "@/lib/model/patches/patch";

export const jobStatusLabels = {
  pending: "Pending",
  inProgress: "In progress",
  succeeded: "Succeeded",
  failed: "Failed",
  expired: "Expired",
  timedOut: "Timed out",
  cancelling: "Being cancelled",
  cancelled: "Cancelled",
} as const;

/** A job with a device in one of these is still running. */
export const unfinishedStatuses: readonly string[] = ["pending", "inProgress", "cancelling"];
export const statusesToScanAgain: readonly string[] = ["failed", "expired", "timedOut"];

const onDevice = z.object({
  deviceId: z.string().nullable(),
  hostName: z.string().nullable(),
  deviceType: z.string(),
  ipAddress: z.string().nullable(),
});

export const jobDevice = onDevice
  .extend({
    deviceId: z.string(),
    status: z.string().describe(`${Object.keys(jobStatusLabels).join(", ")} or unknown-CODE`),
    detections: z.number().nullable().describe("For a patch task, the patches concerned"),
    startedAt: isoTime.nullable(),
    finishedAt: isoTime.nullable(),
  })
  .meta({ id: "JobDevice" });
export type JobDevice = z.infer<typeof jobDevice>;

/** Null instead of 0 for a device that did not finish, since 0 would read as clean. */
export function knownDetections({ status, detections }: JobDevice): number | null {
  return detections === 0 && status !== "succeeded" ? null : detections;
}

export const jobResultLabels = {
  malwareCategory: {
    virus: "Virus",
    spyware: "Spyware",
    hackingTool: "Hacking tool or unwanted program",
    phishing: "Phishing",
    suspicious: "Suspicious",
    blockedOperation: "Blocked operation",
    trackingCookie: "Tracking cookie",
    malwareUrl: "Malware URL",
    other: "Other",
  },
  patchCriticality: criticalityLabels,
  patchResult: {
    installed: "Installed",
    awaitingRestart: "Waiting for a restart",
    downloadError: "Download failed",
    installError: "Installation failed",
    alreadyInstalled: "Already installed",
    uninstalled: "Removed",
    uninstallError: "Removal failed",
    manualDownloadError: "Must be downloaded by hand",
  },
} as const;

const text = z.string().nullable();

export const jobResult = onDevice
  .extend({
    timestamp: isoTime.nullable(),
    malware: z
      .object({ category: z.string(), path: text, occurrences: z.number().nullable() })
      .nullable(),
    patch: z
      .object({
        name: text,
        product: text,
        version: text,
        criticality: z.string(),
        result: z.string(),
        installedAt: isoTime.nullable(),
      })
      .nullable(),
    ioc: z.object({ name: text, description: text }).nullable(),
  })
  .meta({ id: "JobResult" });
export type JobResult = z.infer<typeof jobResult>;

export function isPatchTask(type: string): boolean {
  return type === "patchInstall" || type === "patchUninstall";
}

const goodPatchResults = ["installed", "alreadyInstalled", "awaitingRestart", "uninstalled"];

/** A result that Parapet does not know is not taken for a success. */
export function isFailedPatch({ patch }: JobResult): boolean {
  return patch !== null && !goodPatchResults.includes(patch.result);
}
