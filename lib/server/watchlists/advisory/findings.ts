import { getDomain } from "tldts";
import type { extractIndicators } from "@/lib/api/watchlists/indicators";
import type { ResponseOf } from "@/lib/api/route";
import { addressRange } from "@/lib/model/address";
import { limits } from "@/lib/model/limits";
import { problem } from "@/lib/model/problem";
import { andMore, formatCount, shortened } from "@/lib/model/text/words";
import {
  canonicalValue,
  type Indicator,
  type IndicatorType,
} from "@/lib/model/watchlists/indicator";

export type Advisory = ResponseOf<typeof extractIndicators>;

const omissions = {
  malformed: "Not a valid hash, address, domain, URL or CVE",
  hashLength: "Not as long as an MD5, SHA-1 or SHA-256 hash, so of another kind or cut in two",
  mail: "Mail addresses cannot be looked for",
  range: "Only the ends of a range were read. Write it as a network",
  remark: "Only mentioned in a column of notes, so left out",
  hiddenRows: "Hidden rows were left out",
  withdrawn: "Revoked or deleted by the publisher, so left out",
  kind: "These kinds cannot be looked for",
  comparison: "Not compared as an exact value, so left out",
  embedded: "JSON among other text was read as prose. Send it alone, for this to be heeded",
  damaged: "Damaged entries were left out",
};
export type Omission = keyof typeof omissions;

const EXAMPLES = 3;

/** The MD5, SHA-1 and SHA-256 of no bytes at all. */
const emptyFile = /^(?:d41d8cd98f00b204|da39a3ee5e6b4b0d|e3b0c44298fc1c14)/;
const privateRanges = ["private", "uniqueLocal", "carrierGradeNat"];
const specialRanges = ["loopback", "linkLocal", "unspecified", "multicast", "broadcast"];
export const internalEnding = /\.(?:local|localhost|localdomain|internal|lan|corp)$/i;

function doubtAboutAddress(value: string): string | null {
  const [address = "", bits] = value.split("/");
  const range = addressRange(address) ?? "";
  if (Number(bits) < (address.includes(":") ? 16 : 8)) return "A very large network";
  if (privateRanges.includes(range)) return "A private address";
  const isSpecial = specialRanges.includes(range) || address.startsWith("255.");
  return isSpecial ? "Not an address on the internet" : null;
}

/** What speaks against a value wherever it stands, since it would match much that is harmless. */
function doubtAbout({ type, value }: Indicator): string | null {
  if (type === "address") return doubtAboutAddress(value);
  if (type === "hash") return emptyFile.test(value) ? "The hash of an empty file" : null;
  if (type !== "domain") return null;
  if (internalEnding.test(value)) return "An internal name";
  const isShared =
    getDomain(value, { allowPrivateDomains: true, validateHostname: false }) === null;
  return isShared ? "Many unrelated sites are under it" : null;
}

/** Gathers what a reader finds: each value once, in its one spelling, and what was left out. */
export class Findings {
  private readonly items = new Map<string, Advisory["items"][number]>();
  private readonly omitted = new Map<Omission, Set<string>>();
  private readonly seen = new Set<string>();

  /** `doubt` is about this mention. One mention without any selects the value. */
  add(type: IndicatorType, typed: string, doubt: string | null = null): void {
    const mention = `${type} ${doubt === null} ${typed}`;
    if (this.seen.has(mention)) return;
    this.seen.add(mention);
    const value = canonicalValue(type, typed);
    // Escaping can make a URL longer than a sweep takes.
    if (value === null || (type === "url" && canonicalValue(type, value) !== value)) {
      this.leaveOut("malformed", typed);
      return;
    }
    const key = `${type} ${value}`;
    if (doubt !== null && this.items.has(key)) return;
    const reason = doubt ?? doubtAbout({ type, value });
    this.items.set(key, { type, value, selected: reason === null, reason });
    if (this.items.size > limits.indicators)
      throw problem(
        413,
        `This is past the limit of ${formatCount(limits.indicators)} indicators. Send it in parts.`,
      );
  }

  leaveOut(why: Omission, what: string): void {
    this.omitted.set(why, (this.omitted.get(why) ?? new Set<string>()).add(what));
  }

  as(format: Advisory["format"], title: string | null = null): Advisory {
    const notes = Array.from(this.omitted, ([why, all]) => {
      const examples = [...all].slice(0, EXAMPLES).map((one) => shortened(one, 80));
      return `${omissions[why]}: ${examples.join(", ")}${andMore(all.size, EXAMPLES)}.`;
    });
    const name = title?.trim();
    return {
      format,
      title: name ? shortened(name, 200) : null,
      items: [...this.items.values()],
      notes,
    };
  }
}
