import { z } from "zod";
import { labelOf } from "@/lib/model/text/words";

export const riskFactor = z.enum([
  "noProtection",
  "outdatedProtection",
  "outdatedKnowledge",
  "noKnowledgeConnection",
  "noUninstallProtection",
  "antiTamperDisabled",
  "fileAntivirusDisabled",
  "windowsAdvancedDisabled",
  "windowsAdvancedHardening",
  "linuxAdvancedDisabled",
  "antiExploitDisabled",
  "antiPhishingDisabled",
  "webAntivirusDisabled",
  "exclusions",
  "recentIndicators",
  "criticalPatchesPending",
  "auditMode",
  "networkProtectionDisabled",
]);
export type RiskFactor = z.infer<typeof riskFactor>;

export interface FactorWords {
  label: string;
  meaning: string;
  fix: string;
  /** What its threshold counts, for the two factors that have one. */
  threshold?: string;
}

const turnOn = "Assign a configuration that has it on.";

export const factorWords: Record<RiskFactor, FactorWords> = {
  noProtection: {
    label: "No protection",
    meaning: "The protection is missing, failing or unlicensed, so nothing is stopped.",
    fix: "Reinstall the protection, or free a licence.",
  },
  outdatedProtection: {
    label: "Out-of-date protection",
    meaning: "The engine is older than the version that the vendor has published.",
    fix: "Allow updates, then restart to finish them.",
  },
  outdatedKnowledge: {
    label: "Out-of-date signatures",
    meaning: "Its signatures are more than 30 days old.",
    fix: "Bring the device online and let it update.",
  },
  noKnowledgeConnection: {
    label: "Cannot reach the signature servers",
    meaning:
      "It cannot ask the vendor about new files, so it classifies them with local data only.",
    fix: "Let it through the proxy or firewall.",
  },
  noUninstallProtection: {
    label: "No uninstallation protection",
    meaning: "Any local administrator can remove the agent.",
    fix: "Require a password to uninstall.",
  },
  antiTamperDisabled: {
    label: "Anti-tamper protection disabled",
    meaning: "Malware can stop or alter the protection.",
    fix: turnOn,
  },
  fileAntivirusDisabled: {
    label: "File antivirus disabled",
    meaning: "Files are not scanned when they are opened or written.",
    fix: turnOn,
  },
  windowsAdvancedDisabled: {
    label: "Windows advanced protection off or in Audit mode",
    meaning: "Unknown programs run without being stopped.",
    fix: "Assign a configuration in Lock mode.",
  },
  windowsAdvancedHardening: {
    label: "Windows advanced protection in Hardening mode",
    meaning: "Unknown programs that are already installed may still run.",
    fix: "Assign a configuration in Lock mode.",
  },
  linuxAdvancedDisabled: {
    label: "Linux advanced protection off or not blocking",
    meaning: "Malicious activity is at most recorded, and never stopped.",
    fix: "Assign a configuration that blocks.",
  },
  antiExploitDisabled: {
    label: "Anti-exploit off or in Audit mode",
    meaning: "Attacks on flaws in running programs are not stopped.",
    fix: "Assign a configuration that blocks exploits.",
  },
  antiPhishingDisabled: {
    label: "Anti-phishing disabled",
    meaning: "Sites that steal credentials are not blocked.",
    fix: turnOn,
  },
  webAntivirusDisabled: {
    label: "Web browsing antivirus disabled",
    meaning: "Pages and downloads are not scanned as they arrive.",
    fix: turnOn,
  },
  exclusions: {
    label: "Folder, file and extension exclusions",
    meaning: "Some places are never scanned, and malware can hide there.",
    fix: "Review and narrow the exclusions.",
  },
  recentIndicators: {
    label: "Recent indicators of attack",
    meaning: "Behaviour typical of an intruder was seen on the device lately.",
    fix: "Investigate its events, then archive them in the vendor’s console.",
    threshold: "Days for which an indicator counts",
  },
  criticalPatchesPending: {
    label: "Critical patches pending",
    meaning: "A fix for a critical flaw is published and not installed.",
    fix: "Install the missing critical patches.",
    threshold: "Days allowed to install a patch",
  },
  auditMode: {
    label: "Audit mode enabled",
    meaning: "Threats are recorded, and none is blocked or removed.",
    fix: "Assign a configuration without Audit mode.",
  },
  networkProtectionDisabled: {
    label: "Network attack protection off or in Audit mode",
    meaning: "Attacks that arrive over the network are not stopped.",
    fix: "Assign a configuration that blocks them.",
  },
};

export const factorLabels: Record<string, string> = Object.fromEntries(
  Object.entries(factorWords).map(([factor, { label }]) => [factor, label]),
);

export function wordsFor(factor: string): FactorWords {
  const known = riskFactor.safeParse(factor).data;
  if (known) return factorWords[known];
  return {
    label: labelOf(factorLabels, factor),
    meaning: "The vendor reports a factor that Parapet does not know.",
    fix: "Look it up in the vendor’s console.",
  };
}
