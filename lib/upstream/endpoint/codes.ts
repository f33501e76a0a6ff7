import { z } from "zod";
import type { ConfigurationType, InstallerPlatform } from "@/lib/model/deployment";
import type { deviceLabels } from "@/lib/model/device";
import type { rebootDelays } from "@/lib/model/device-deeds";
import { text } from "@/lib/upstream/lenient";

/** A code comes as a number, as digits, or as digits before a word ("1_Discovered"). */
const digits = text.transform((value) =>
  value === null ? null : (/^\d+(?![\d.])/.exec(value)?.[0] ?? value),
);

/** Reads a numeric code as its word. One that the table lacks keeps its number. */
function codeTable<Word extends string>(words: Record<string, Word>): z.ZodType<string> {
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

export const platform = codeTable(
  Object.fromEntries(Object.entries(platformCodes).map(([word, code]) => [code, word])),
);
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
