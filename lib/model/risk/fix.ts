// Things to do, each for many devices, in the order in which to do them.
import { z } from "zod";
import { deviceQueries } from "@/lib/model/devices/device-list";
import { defineList, yesOrNo } from "@/lib/model/lists/list";
import { exploitedFlaws } from "@/lib/model/exploited/exploited";
import { andMore, counted, formatCount } from "@/lib/model/text/words";
import { riskFactor, type RiskFactor } from "./risk-factors";

/** One scale for patches and factors, worst first. Unknown leads, so that it cannot be overlooked. */
export const fixSeverity = z.enum(["unknown", "critical", "high", "medium", "low", "unrated"]);
export type FixSeverity = z.infer<typeof fixSeverity>;
export const fixSeverityLabels: Record<FixSeverity, string> = {
  unknown: "Unknown",
  critical: "Critical",
  high: "High",
  medium: "Medium",
  low: "Low",
  unrated: "Unrated",
};

/** The vendor's words for a patch's criticality and for a factor's severity. */
export const vendorSeverities: Readonly<Record<string, FixSeverity>> = {
  critical: "critical",
  important: "high",
  high: "high",
  byIndicator: "high",
  moderate: "medium",
  medium: "medium",
  low: "low",
  unspecified: "unrated",
  servicePack: "unrated",
  nonSecurity: "unrated",
};

export const fixKind = z.enum(["patch", "factor"]);

export const fix = z
  .object({
    account: z.string().nullable().describe("Set if only one account is in view"),
    id: z.string(),
    kind: fixKind,
    value: z.string().describe("The patch's id, or the risk factor"),
    name: z.string().describe("Of the patch or the factor"),
    title: z.string().describe("What to do"),
    why: z.string().describe("Why it stands where it does"),
    severity: fixSeverity,
    ...exploitedFlaws.shape,
    cves: z.array(z.string()),
    devices: z.number(),
    servers: z.number(),
    protectedDevices: z.number().describe("A server may be one too"),
    accounts: z.array(z.string()).describe("Those in view in which it is still to do"),
    deviceSearch: z
      .object({ path: z.enum(["/patches/by-device", "/devices"]), q: z.string() })
      .describe("The list that holds exactly its devices"),
  })
  .meta({ id: "Fix" });
export type Fix = z.infer<typeof fix>;

export const fixList = defineList({
  name: "fixes",
  madeFrom: ["patches", "devices", "risk"],
  syncsSlowly: true,
  noun: { one: "thing to do", many: "things to do" },
  fields: {
    kind: { label: "Kind", kind: "choice", choices: { patch: "Patch", factor: "Risk factor" } },
    severity: { label: "Severity", kind: "choice", choices: fixSeverityLabels },
    exploited: { label: "Known to be exploited", ...yesOrNo },
    ransomware: { label: "Used by ransomware", ...yesOrNo },
    devices: { label: "Devices", kind: "number" },
    servers: { label: "Servers", kind: "number" },
    protected: { label: "Protected devices", kind: "number" },
    id: { label: "Id", kind: "text" },
  },
  sorts: ["priority", "devices"],
  defaultSort: "-priority",
});

/** The protection's own state counts too: it is read more often, and needs no licence for risk. */
export const withoutProtection = `(${deviceQueries.unprotected} OR factor:noProtection)`;

const fixTitles: Record<RiskFactor, string> = {
  noProtection: "Turn protection back on",
  outdatedProtection: "Update the protection",
  outdatedKnowledge: "Update the signatures",
  noKnowledgeConnection: "Open the way to the signature servers",
  noUninstallProtection: "Require a password to uninstall",
  antiTamperDisabled: "Turn on anti-tamper protection",
  fileAntivirusDisabled: "Turn on file antivirus",
  windowsAdvancedDisabled: "Turn on Windows advanced protection",
  windowsAdvancedHardening: "Move Windows advanced protection to Lock mode",
  linuxAdvancedDisabled: "Make Linux advanced protection block",
  antiExploitDisabled: "Make anti-exploit block",
  antiPhishingDisabled: "Turn on anti-phishing",
  webAntivirusDisabled: "Turn on web browsing antivirus",
  exclusions: "Narrow the folder, file and extension exclusions",
  recentIndicators: "Investigate recent indicators of attack",
  criticalPatchesPending: "Install the critical patches",
  auditMode: "Turn off Audit mode",
  networkProtectionDisabled: "Make network attack protection block",
};

export function fixTitleOf(factor: string): string {
  const known = riskFactor.safeParse(factor).data;
  return known ? fixTitles[known] : "Look up an unknown risk factor in the vendor’s console";
}

type FixFacts = Pick<
  Fix,
  "exploitedCves" | "severity" | "devices" | "servers" | "protectedDevices"
>;

function threatInWords(listed: FixFacts["exploitedCves"]): string | null {
  if (listed === null) return null;
  const byRansomware = listed.filter(({ ransomware }) => ransomware);
  const [first, ...others] = byRansomware.length > 0 ? byRansomware : listed;
  if (!first) return null;
  const flaws = first.cve + andMore(others.length, 0);
  return `${first.ransomware ? "Ransomware uses" : "Attackers exploit"} ${flaws}`;
}

/** Its reasons, in the order in which they rank it. */
export function whyInWords(facts: FixFacts): string {
  const { exploitedCves, severity, devices, servers, protectedDevices } = facts;
  const among = [
    servers > 0 && counted(servers, "server"),
    protectedDevices > 0 && `${formatCount(protectedDevices)} protected`,
  ].filter(Boolean);
  const reach = counted(devices, "device") + (among.length > 0 ? ` (${among.join(", ")})` : "");
  return [
    threatInWords(exploitedCves),
    severity === "unknown"
      ? `Unknown severity, on ${reach}`
      : `${fixSeverityLabels[severity]}, on ${reach}`,
    exploitedCves === null && "Whether it is exploited is not known",
  ]
    .flatMap((sentence) => (sentence ? `${sentence}.` : []))
    .join(" ");
}
