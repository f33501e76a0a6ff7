import { getDomain } from "tldts";
import { refang } from "@/lib/model/search/fold";
import type { Findings } from "./findings";
import { isBare, mentionsIn, wordsIn, type Value } from "./words";

/** Endings of files that are also those of domains. */
const fileEnding = /\.(?:zip|mov|sh|py|pl|pm|rs|md|so|ps|one|app|cab|pub|run|java|data|save)$/i;
const versionWord = /^\W?(?:versions?|ver|v|builds?|releases?|firmware)\W{0,2}$/i;
const referenceWord = /^\W?(?:see|references?|advisory|blog|sources?:|more:)\W{0,2}$/i;
const WORDS_OF_CONTEXT = 4;

/** Sites that advisories cite. */
const citedSites = new Set([
  "abuse.ch",
  "cisa.gov",
  "cve.org",
  "europa.eu",
  "fbi.gov",
  "first.org",
  "ic3.gov",
  "microsoft.com",
  "mitre.org",
  "ncsc.gov.uk",
  "nist.gov",
  "virustotal.com",
  "w3.org",
]);

const REFERENCE = "May be the publisher's own link, or a reference";

interface Surroundings {
  /** The last few words before it. */
  before: readonly string[];
  /** Whether the text defangs what it warns of. */
  defangs: boolean;
}

/** A publisher who defangs a value means it as an indicator. Any other may be something else. */
export function doubtAboutMention(
  { type, value, isDefanged, prefix }: Value,
  { before, defangs }: Surroundings = { before: [], defangs: false },
): string | null {
  if (isDefanged || type === "hash" || type === "cve") return null;
  const follows = (cue: RegExp): boolean => [...before, prefix].some((word) => cue.test(word));
  if (type === "address") {
    const isVersion = follows(versionWord) || /[a-z][/_-]$/i.test(prefix);
    return isVersion && !/[:/]/.test(value) ? "May be a version number" : null;
  }
  if (citedSites.has(getDomain(value) ?? "")) return REFERENCE;
  if (type === "url" || /^www\./i.test(value))
    return defangs || follows(referenceWord) ? REFERENCE : null;
  if (fileEnding.test(value) || /[\\/]$/.test(prefix)) return "May be a file's name";
  if (/\.[A-Z][a-z]+$|\.NET$/.test(value)) return "May be a name in a program";
  // A domain may be shouted, but then all of it is.
  return /\.[A-Z]+$/.test(value) && /[a-z]/.test(value) ? "May be a name of malware" : null;
}

export function readProse(text: string, found: Findings): void {
  const defangs = refang(text) !== text && !isBare(text);
  const before: string[] = [];
  for (const word of wordsIn(text)) {
    for (const mention of mentionsIn(word)) {
      if ("omission" in mention) found.leaveOut(mention.omission, mention.value);
      else found.add(mention.type, mention.value, doubtAboutMention(mention, { before, defangs }));
    }
    // A cue reaches no further than its sentence.
    if (/\w{4}\.$|\d\.$/.test(word)) before.length = 0;
    else if (before.push(word) > WORDS_OF_CONTEXT) before.shift();
  }
}
