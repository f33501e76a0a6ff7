import { z } from "zod";
import type { ConfigurationType, InstallerPlatform } from "@/lib/model/devices/deployment";
import type { deviceLabels } from "@/lib/model/devices/device";
import type { rebootDelays } from "@/lib/model/devices/operation-options";
import type { ScanSettings } from "@/lib/model/tasks/scan";
import type { taskStateLabels, TaskType } from "@/lib/model/tasks/task";
import type { jobResultLabels, jobStatusLabels } from "@/lib/model/tasks/task-job";
import { text } from "@/lib/upstream/lenient";

/** A code comes as a number, as digits, or as digits before a word ("1_Discovered"). */
export const digits = text.transform((value) =>
  value === null ? null : (/^\d+(?![\d.])/.exec(value)?.[0] ?? value),
);

/** Reads a numeric code as its word. One that the table lacks keeps its number. */
export function codeTable<Word extends string>(words: Record<string, Word>): z.ZodType<string> {
  return digits.transform((code) => {
    if (code === null) return "unknown";
    return (Object.hasOwn(words, code) && words[code]) || `unknown-${code.slice(0, 40)}`;
  });
}

type WordOf<Table extends keyof typeof deviceLabels> = keyof (typeof deviceLabels)[Table] & string;

export const platformCodes: Record<InstallerPlatform, number> = {
  windows: 1,
  linux: 2,
  macos: 3,
  android: 4,
  ios: 5,
};
export const configurationCodes: Record<ConfigurationType, number> = {
  deployment: 1,
  workstationsAndServers: 2,
  android: 3,
  ios: 12,
};
export const countdownCodes: Record<(typeof rebootDelays)[number], number> = {
  0: 1,
  15: 2,
  30: 3,
  60: 4,
  120: 5,
  240: 6,
  480: 7,
};

export const taskTypeCodes: Record<TaskType, number> = {
  scan: 1,
  disinfection: 2,
  patchInstall: 6,
  patchUninstall: 7,
  iocSearch: 10,
};
export const scanScopeCodes: Record<ScanSettings["scope"], number> = {
  entireComputer: 0,
  criticalAreas: 1,
  specifiedItems: 2,
};

/** For codes that are also sent. */
export function reversed(codes: Record<string, number>): z.ZodType<string> {
  return codeTable(Object.fromEntries(Object.entries(codes).map(([word, code]) => [code, word])));
}

export const platform = reversed(platformCodes);
export const taskType = reversed(taskTypeCodes);
export const scanScope = reversed(scanScopeCodes);
/** Patch tasks have 2 and 3 the other way round. */
export const patchPlatform = codeTable<WordOf<"platform">>({
  1: "windows",
  2: "macos",
  3: "linux",
});
export const deviceType = codeTable<WordOf<"type">>({
  1: "workstation",
  2: "laptop",
  3: "server",
  4: "mobile",
});
export const isolation = codeTable<WordOf<"isolation">>({
  0: "none",
  1: "isolated",
  2: "isolating",
  3: "releasing",
});
export const licenceStatus = codeTable<WordOf<"licence">>({
  0: "assigned",
  1: "notAssigned",
  2: "releasedByHand",
  3: "releasedAutomatically",
});
export const state = codeTable<WordOf<"state">>({
  0: "noInformation",
  1: "enabled",
  2: "disabled",
  3: "error",
  4: "installError",
  5: "unlicensed",
  6: "notAvailable",
});
export const update = codeTable<WordOf<"update">>({
  0: "undefined",
  1: "outdated",
  2: "current",
  3: "awaitingRestart",
});
export const unmanagedStatus = codeTable({
  0: "undefined",
  1: "discovered",
  2: "installing",
  3: "error",
});
export const licenceType = codeTable({ 1: "release", 2: "trial", 3: "beta", 4: "notForResale" });

export const taskState = codeTable<keyof typeof taskStateLabels>({
  0: "pending",
  1: "ready",
  2: "published",
  3: "cancelled",
  4: "finished",
});
export const taskTiming = codeTable({ 1: "now", 2: "once", 3: "recurring" });
export const jobStatus = codeTable<keyof typeof jobStatusLabels>({
  0: "pending",
  1: "inProgress",
  2: "succeeded",
  3: "failed",
  4: "expired",
  5: "cancelled",
  6: "cancelling",
  7: "timedOut",
});

type ResultWord<Table extends keyof typeof jobResultLabels> =
  keyof (typeof jobResultLabels)[Table] & string;

export const malwareCategory = codeTable<ResultWord<"malwareCategory">>({
  1: "virus",
  2: "spyware",
  3: "hackingTool",
  4: "phishing",
  5: "suspicious",
  6: "blockedOperation",
  7: "trackingCookie",
  8: "malwareUrl",
  9: "other",
});
export const patchCriticality = codeTable<ResultWord<"patchCriticality">>({
  101: "nonSecurity",
  201: "critical",
  202: "important",
  203: "moderate",
  204: "low",
  205: "unspecified",
  301: "servicePack",
});
export const patchResult = codeTable<ResultWord<"patchResult">>({
  1: "installed",
  2: "awaitingRestart",
  3: "downloadError",
  4: "installError",
  5: "alreadyInstalled",
  6: "uninstalled",
  7: "uninstallError",
  8: "manualDownloadError",
});
