// An indicator is a range of a record's terms, so that one join finds hashes, networks and
// subdomains alike. A domain is stored backwards for that: `a.example.org` is `org.example.a.`.
import { addressOrder, parseNetwork } from "@/lib/model/address";
import { decodePowerShell } from "@/lib/model/incidents/powershell";
import { refang } from "@/lib/model/search/fold";
import { MAX_INDICATOR_LENGTH } from "@/lib/model/search/indicators";
import { domainOf, parseUrl, type Indicator } from "./indicator";

export const watchedFields = [
  "hash",
  "network",
  "site",
  "url",
  "cve",
  "namedHash",
  "namedAddress",
] as const;

export interface TermRange {
  field: (typeof watchedFields)[number];
  first: string;
  last: string;
}

/** Short enough for an index. Two URLs that agree this far count as the same. */
const MAX_URL_TERM = 290;

const siteTerm = (domain: string): string => `${domain.split(".").reverse().join(".")}.`;

/** Without what does not tell two pages apart: the scheme, a sign-in, a fragment and a last slash. */
function urlTerm({ host, pathname, search }: URL): string {
  return (host + pathname.replace(/\/$/, "") + search).toLowerCase().slice(0, MAX_URL_TERM);
}

/** The value must be in its canonical spelling. */
export function rangesOf({ type, value }: Indicator): TermRange[] {
  const exactly = (field: TermRange["field"], term: string): TermRange => ({
    field,
    first: term,
    last: term,
  });
  const startingWith = (field: TermRange["field"], term: string): TermRange => ({
    field,
    first: term,
    last: `${term}\u007f`,
  });
  switch (type) {
    case "hash":
      return [exactly("hash", value), exactly("namedHash", value)];
    case "cve":
      return [exactly("cve", value.toLowerCase())];
    case "address": {
      const { first, last } = parseNetwork(value) ?? exactly("network", addressOrder(value));
      return [
        { field: "network", first, last },
        { field: "namedAddress", first, last },
      ];
    }
    case "domain":
      return [startingWith("site", siteTerm(value))];
    case "url": {
      const url = new URL(value);
      return [
        exactly("url", urlTerm(url)),
        ...(url.search ? [] : [startingWith("url", `${urlTerm(url)}?`)]),
      ];
    }
  }
}

/** The first address of each network that holds this one. */
function networkStarts(order: string): string[] {
  const [family, digits] = [order.slice(0, 1), order.slice(1)];
  const starts = [order];
  for (let bits = BigInt(`0x${digits}`); bits > 0n;) {
    bits &= bits - 1n;
    starts.push(family + bits.toString(16).padStart(digits.length, "0"));
  }
  return starts;
}

/** Where a range that holds this term can begin. So a record is looked up in any list by its index. */
export function rangeStarts(field: string, term: string): string[] {
  if (field === "network" || field === "namedAddress") return networkStarts(term);
  const ends = field === "site" ? /\./g : field === "url" ? /\?/g : null;
  return [
    term,
    ...Array.from(ends ? term.matchAll(ends) : [], ({ index }) => term.slice(0, index + 1)),
  ];
}

type NamedTerms = Record<"site" | "url" | "cve" | "namedHash" | "namedAddress", string[]>;

/** Of each kind. An incident may list thousands, and each is a row. */
const MAX_TERMS = 1_000;
/** Endings that no domain has. `.zip` and `.sh` are also those of domains. */
const fileEnding =
  /\.(exe|dll|sys|msi|scr|lnk|bat|cmd|vbs|js|hta|jar|tmp|dat|bin|txt|log|pdf|iso|php|html?|aspx?|(doc|xls|ppt)[xm]?)$/;
const hash = /^([\da-f]{32}|[\da-f]{40}|[\da-f]{64})$/;

function withoutEnd(word: string, marks: string): string {
  let end = word.length;
  while (end > 0 && marks.includes(word.charAt(end - 1))) end -= 1;
  return word.slice(0, end);
}

function urlIn(word: string): URL | null {
  const scheme = word.indexOf("://");
  const rest = withoutEnd(scheme < 0 ? word : word.slice(scheme + 3), ").,;");
  return scheme >= 0 || /^[\w-]+\.[\w.:-]+\//.test(rest) ? parseUrl(`http://${rest}`) : null;
}

/**
 * What a record's text names: sites, URLs and CVEs, and hashes and addresses that have no field of
 * their own. It errs on the side of more, since a term that is no domain matches no indicator.
 */
export function termsInText(
  texts: readonly string[],
  known: { hashes: readonly string[]; addresses: readonly string[] },
): NamedTerms {
  const decoded = [...new Set(texts)].flatMap((one) => [one, decodePowerShell(one) ?? ""]);
  const words = [
    ...new Set(
      refang(decoded.join(" "))
        .toLowerCase()
        .split(/[\s"'`<>|]+/),
    ),
  ].filter((word) => word.length >= 32 || /[.:-]/.test(word));
  const names = words
    .flatMap((word) => word.split(/[^\p{L}\d._-]+/u))
    .map((name) => withoutEnd(name, "."));
  const isDotted = (name: string): boolean => name.includes(".") && !fileEnding.test(name);
  const addresses = [
    ...names.filter((name) => /^\d{1,3}(\.\d{1,3}){3}$/.test(name)),
    ...words
      .filter((word) => word.split(":", 3).length > 2)
      .flatMap((word) => word.split(/[^\da-f:]+/)),
  ];
  const some = (terms: string[], stored: string[] = []): string[] =>
    [...new Set(terms)].filter((term) => term !== "" && !stored.includes(term)).slice(0, MAX_TERMS);
  return {
    site: some(
      names
        .filter(isDotted)
        .flatMap((name) => domainOf(name) ?? [])
        .map(siteTerm),
    ),
    url: some(
      words.flatMap((word) => urlIn(word.slice(0, MAX_INDICATOR_LENGTH)) ?? []).map(urlTerm),
    ),
    cve: some(names.flatMap((name) => /cve-\d{4}-\d{4,9}/.exec(name) ?? [])),
    namedHash: some(
      names.filter((name) => hash.test(name)),
      known.hashes.map((one) => one.toLowerCase()),
    ),
    namedAddress: some(addresses.map(addressOrder), known.addresses.map(addressOrder)),
  };
}
