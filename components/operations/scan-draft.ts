// A scan's settings as they are typed.
import type { z } from "zod";
import { scanSettings, type scanOptions, type ScanSettings } from "@/lib/model/tasks/scan";
import { counted } from "@/lib/model/text/words";

export const scanDefaults = scanSettings.parse({});

export const scanSwitchLabels = {
  detectHackingTools: "Detect hacking tools and unwanted programs",
  detectSuspiciousFiles: "Detect suspicious files",
  scanCompressedFiles: "Scan compressed files",
} as const;
export const scanSwitches = scanSettings
  .keyof()
  .extract(["detectHackingTools", "detectSuspiciousFiles", "scanCompressedFiles"]).options;

export const scanExclusionLabels = {
  excludedExtensions: "Excluded extensions",
  excludedFiles: "Excluded files",
  excludedFolders: "Excluded folders",
} as const;
export const scanExclusions = scanSettings
  .keyof()
  .extract(["excludedExtensions", "excludedFiles", "excludedFolders"]).options;

type Typed = "description" | "items" | (typeof scanExclusions)[number];
export type ScanDraft = Omit<ScanSettings, Typed> & Record<Typed, string>;

export function scanDraftOf(settings: ScanSettings): ScanDraft {
  return {
    ...settings,
    description: settings.description ?? "",
    items: settings.items.join("\n"),
    excludedExtensions: settings.excludedExtensions.join("\n"),
    excludedFiles: settings.excludedFiles.join("\n"),
    excludedFolders: settings.excludedFolders.join("\n"),
  };
}

function linesOf(text: string): string[] {
  return text.split("\n").filter((line) => line.trim() !== "");
}

export function scanInputOf(draft: ScanDraft): z.input<typeof scanOptions> {
  return {
    ...draft,
    name: draft.name.trim() || undefined,
    description: draft.description.trim() || undefined,
    items: draft.scope === "specifiedItems" ? linesOf(draft.items) : [],
    excludedExtensions: linesOf(draft.excludedExtensions),
    excludedFiles: linesOf(draft.excludedFiles),
    excludedFolders: linesOf(draft.excludedFolders),
  };
}

/** "4 hours", "7 days": in the largest unit that divides it exactly. */
export function minutesInWords(minutes: number): string {
  if (minutes % 1_440 === 0) return counted(minutes / 1_440, "day");
  return minutes % 60 === 0 ? counted(minutes / 60, "hour") : counted(minutes, "minute");
}

/** The usual lengths, and the present one, which the API may have set to anything. */
export function minuteChoices(
  usual: readonly number[],
  present: number,
): { value: string; label: string }[] {
  return [...new Set([...usual, present])]
    .sort((a, b) => a - b)
    .map((minutes) => ({ value: String(minutes), label: minutesInWords(minutes) }));
}
