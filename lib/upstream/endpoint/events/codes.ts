import type { z } from "zod";
import { eventType, type EventAction, type EventType } from "@/lib/model/events/event";
import { labelOf } from "@/lib/model/text/words";
import { codeTable, digits } from "@/lib/upstream/endpoint/codes";

/** The export numbers its types from 1, in the order of the model's. */
export const typeCode = (type: EventType): number => eventType.options.indexOf(type) + 1;

export const action = codeTable<EventAction>({
  0: "allowed",
  1: "quarantined",
  2: "blocked",
  3: "killed",
  4: "ignored",
  5: "cleaned",
  6: "deleted",
  7: "restored",
  8: "allowedByList",
  9: "writeBlocked",
  10: "awaitingUser",
  11: "uninstalled",
  13: "blockedLater",
  14: "blockedAtOnce",
  15: "allowedByUser",
  16: "awaitingRestart",
  17: "allowedByAdmin",
  18: "allowedInstaller",
  21: "suspended",
  1009: "informed",
  1010: "unquarantined",
  1011: "renamed",
  1012: "urlBlocked",
});
export const indicatorAction = codeTable<EventAction>({ 0: "none", 1: "informed", 2: "blocked" });

/** For a code that is only ever shown. `unset` is what the upstream writes where it has no value. */
function phrases(table: Record<string, string>, unset?: number): z.ZodType<string | null> {
  return digits.transform((code) =>
    code === null || code === String(unset) ? null : labelOf(table, code.slice(0, 40)),
  );
}

export const classification = phrases({
  0: "Malware",
  1: "Exploit",
  2: "Unwanted program",
  3: "Unclassified program",
  6: "Advanced security policy",
  7: "Application control in Lock mode",
  8: "Application control",
});
export const likelihood = phrases({ 0: "Low", 1: "Medium", 2: "High", 3: "Very high" });
export const protectionMode = phrases({ 1: "Audit", 2: "Hardening", 3: "Lock" }, 0);
export const reclassifiedAs = phrases({
  0: "Still blocked",
  1: "Malware",
  3: "Unwanted program",
  6: "Harmless",
  11: "Removed from the list",
});
export const discardMotive = phrases({ 1: "Another reason", 2: "The file is too large" }, 0);
export const policyRule = phrases(
  {
    1: "PowerShell with obfuscated parameters",
    2: "PowerShell run by the user",
    4: "Unknown script",
    5: "Program built on the device",
    6: "Document with macros",
    7: "Registry entry that runs at start-up",
    101: "Forbidden hash",
    102: "Forbidden program name",
  },
  0,
);
export const detectedBy = phrases({
  1: "On-demand scan",
  2: "File protection",
  3: "Mail protection",
  4: "Firewall",
  5: "Device control",
  6: "Exchange mailbox protection",
  7: "Exchange transport protection",
  8: "Exchange anti-spam",
  9: "Web protection",
  10: "Exchange content filter",
  11: "Minerva",
  12: "Web access control",
  13: "Anti-theft",
  14: "Anti-tamper protection",
  15: "Personal data tracking",
  16: "Isolation",
  17: "Data search control",
  18: "Patch management",
  19: "Personal data inventory",
  20: "Application control",
  21: "USB encryption",
  22: "Authorised software",
});
export const malwareType = phrases({
  21: "Nereus heuristic",
  22: "Beta trace heuristic",
  23: "Smart Clean heuristic",
  24: "Cloud heuristic",
  25: "1N signature",
  26: "Behavioural",
  31: "Confirmed harmless",
  32: "Harmless, unconfirmed",
  33: "Harmless but unwanted",
  34: "Ranked",
  35: "Digital signature",
  101: "Virus",
  102: "Worm",
  103: "Trojan",
  104: "Password stealer",
  105: "Dialler",
  106: "Joke",
  107: "Security risk",
  108: "Spyware",
  109: "Adware",
  110: "Worm with a forged sender",
  111: "Tracking cookie",
  112: "Unwanted program",
  113: "Hacking tool",
  114: "Vulnerability",
  115: "Too large to scan",
  116: "Archive bomb",
  117: "Packer bomb",
  118: "Hoax",
  119: "Phishing or fraud",
  120: "Rootkit",
  121: "Backdoor",
  122: "Virus builder",
  123: "Malicious URL",
  201: "Advertising",
  202: "Toolbar",
  203: "Network tool",
  204: "Advertising pop-up",
  219: "Illegal content",
  223: "Internet tools",
  227: "Offensive content",
  236: "Society and education",
  241: "Content filter",
});
export const networkActivity = phrases({
  1: "ICMP attack",
  2: "UDP port scan",
  3: "Invalid header lengths",
  4: "UDP flood",
  5: "Invalid TCP flags",
  6: "Unrequested WINS reply",
  7: "Source-routed packet",
  8: "Land attack",
  9: "Unrequested DNS reply",
  10: "ICMP echo request",
  11: "Operating system fingerprinting",
  12: "Unrequested DHCP reply",
  13: "SYN flood",
  14: "Unrequested ARP reply",
  15: "TCP port scan",
});
export const direction = phrases({ 1: "Incoming", 2: "Outgoing", 3: "Both ways", 4: "Internal" });
export const protocol = phrases({
  1: "TCP",
  2: "UDP",
  3: "TCP and UDP",
  4: "ICMP",
  5: "IP",
  6: "Any",
});
export const peripheral = phrases(
  {
    1: "Removable storage",
    2: "Camera or scanner",
    3: "Optical drive",
    4: "Bluetooth device",
    5: "Modem",
    6: "Mobile device",
  },
  0,
);
/** Here 1 is the worst. */
export const ruleRisk = phrases(
  { 1: "Critical", 2: "High", 3: "Medium", 4: "Low", 1000: "Unknown" },
  0,
);
export const indicatorStatus = phrases({ 1: "Pending", 2: "Filed" }, 0);
