// Recognises indicators by their format, as pasted from an advisory, a ticket or a spreadsheet.
import { macDigits, parseAddress, parseNetwork } from "@/lib/model/address";
import { refang } from "./fold";

export interface Indicator {
  kind: "id" | "hash" | "address" | "network" | "mac" | "cve" | "url" | "domain";
  /** In its plain spelling. */
  value: string;
}

/** Punctuation that comes along when a value is copied from a sentence or a ticket. */
const clinging = /^[<('‘`]+|(?<![>)'’`,;.])[>)'’`,;.]+$/g;

export function withoutPunctuation(typed: string): string {
  return refang(typed).replace(clinging, "");
}

const uuid = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i;
/** MD5, SHA-1 and SHA-256. */
const hash = /^([\da-f]{32}|[\da-f]{40}|[\da-f]{64})$/i;
const cve = /^cve[-‐‑–]\d{4}[-‐‑–]\d{4,}$/i;
const url = /^[a-z][\w+.-]*:\/\/\S+$/i;
const domain = /^([\p{L}\d-]+\.)+\p{L}{2,}$/u;
const fileName =
  /\.(exe|dll|sys|msi|scr|lnk|bat|cmd|vbs|js|hta|jar|sh|py|tmp|dat|bin|txt|log|pdf|zip|iso|(doc|xls|ppt)[xm]?)$/i;

export function indicatorOf(typed: string): Indicator | null {
  const value = withoutPunctuation(typed);
  const address = parseAddress(value);
  if (address) return { kind: "address", value: address };
  if (parseNetwork(value)) return { kind: "network", value };
  if (uuid.test(value)) return { kind: "id", value };
  if (hash.test(value)) return { kind: "hash", value: value.toLowerCase() };
  if (cve.test(value)) return { kind: "cve", value: value.toUpperCase().replace(/[‐‑–]/g, "-") };
  // Twelve bare digits could as well be the start of a hash.
  const mac = /[:.-]/.test(value) && !/\s/.test(value) && macDigits(value);
  if (mac) return { kind: "mac", value: mac };
  if (url.test(value)) return { kind: "url", value };
  return domain.test(value) && !fileName.test(value) ? { kind: "domain", value } : null;
}

export const MAX_INDICATOR_LENGTH = 2_000;

/** The words of a text that could be a hash, an address, a CVE, a domain, a URL or a file's name. */
export function possibleIndicators(text: string): string[] {
  const words = text.split(/[\s"'<>|]+/).flatMap((word) => {
    return word.length > MAX_INDICATOR_LENGTH ? word.split(/[^\w.:-]+/) : word;
  });
  return [...new Set(words)].filter(
    (word) => word.length <= MAX_INDICATOR_LENGTH && /\d|[.:\]]\w/.test(word),
  );
}
