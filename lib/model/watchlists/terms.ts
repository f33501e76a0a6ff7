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

function withoutEnd(word: string, marks: string): string {
  let end = word.length;
  while (end > 0 && marks.includes(word.charAt(end - 1))) end -= 1;
  return word.slice(0, end);
}

const utf8 = new TextDecoder();

/** Unlike `decodeURIComponent`, it never fails. */
function unescaped(text: string): string {
  return text.replace(/(?:%[\da-f]{2})+/gi, (run) =>
    utf8.decode(Uint8Array.from(run.slice(1).split("%"), (digits) => parseInt(digits, 16))),
  );
}

/**
 * Without what does not tell two pages apart: the scheme and its port, a sign-in, a fragment, how it
 * is escaped, and a last slash or mark, which may be that of the sentence around it.
 */
function urlTerm({ host, pathname, search }: URL): string {
  const site = host.replace(/\.?(:80|:443)?$/, "");
  const page = unescaped(site + pathname.replace(/\/$/, "") + search).toLowerCase();
  return encodeURI(withoutEnd(page, "/)]}.,;:!?")).slice(0, MAX_URL_TERM);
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
const MAX_TERMS = 20_000;
/** Endings that no domain has. `.zip` and `.sh` are also those of domains. */
const fileEnding =
  /\.(exe|dll|sys|msi|scr|lnk|bat|cmd|vbs|js|hta|jar|tmp|dat|bin|txt|log|pdf|iso|php|html?|aspx?|(doc|xls|ppt)[xm]?)$/;
const hash = /(?<![a-z\d])(?:[\da-f]{32}|[\da-f]{40}|[\da-f]{64})(?![a-z\d])/g;
/** A URL may hold another, as a redirect does. So that many cost no more than their length, only the first few are read whole. */
const MAX_NESTED = 3;

function urlsIn(word: string): URL[] {
  const [before = "", ...rests] = word.split("://");
  const bare = /(?:^|[=(,;[])([\p{L}\p{M}\d_-]+\.[\p{L}\p{M}\d_.:-]+\/)/u.exec(before)?.[1];
  const whole = [
    ...(bare ? [word.slice(before.indexOf(bare))] : []),
    ...rests.slice(0, MAX_NESTED).map((_, index) => rests.slice(index).join("://")),
  ];
  // In a list or a script, it ends where the next one or the next command begins.
  const alone = rests.map((rest, index) =>
    index < rests.length - 1 ? rest.replace(/\W?(?:https?|ftp)$/, "") : rest,
  );
  const cut = alone.map((rest) => rest.split(rest.includes("?") ? /[;,)]|&&/ : /[;,)&]/, 1).join());
  return [...new Set([...whole, ...alone, ...cut])].flatMap(
    (rest) => parseUrl(`http://${withoutEnd(rest.slice(0, MAX_INDICATOR_LENGTH), ").,;")}`) ?? [],
  );
}

/** A label may stand before one, as in `dst:2001:db8::9`. In `[Convert]::Add` there is none. */
function ipv6In(word: string): string[] {
  if (word.split(":", 3).length < 3) return [];
  return word
    .split(/[^\w:]+/)
    .map((token) => token.replace(/^(?![\da-f]{1,4}:)\w+:/, "").replace(/([^:]):$/, "$1"))
    .filter((token) => !/^::[a-f]*$/.test(token));
}

/** `4.0.0.0` is the version of a library or a browser. */
const isIpv4 = (name: string): boolean =>
  /^\d{1,3}(\.\d{1,3}){3}$/.test(name) && !name.endsWith(".0.0");

/**
 * What a record's text names: sites, URLs and CVEs, and hashes and addresses that have no field of
 * their own. It errs on the side of more, since a term that is no domain matches no indicator.
 */
export function termsInText(
  texts: readonly string[],
  known: { hashes: readonly string[]; addresses: readonly string[] },
): NamedTerms {
  const decoded = [...new Set(texts)].flatMap((one) => [one, decodePowerShell(one) ?? ""]);
  const written = refang(decoded.join(" "))
    .replaceAll("\\/", "/")
    .toLowerCase()
    .split(/[\s"'`<>|]+/)
    .filter((word) => word.length >= 32 || /[.:%-]/.test(word));
  const words = [
    ...new Set(written.flatMap((word) => (word.includes("%") ? [word, unescaped(word)] : word))),
  ].map((word) => word.toLowerCase());
  const names = words
    .flatMap((word) => word.split(/[^\p{L}\p{M}\d._-]+|\.{2,}/u))
    .map((name) => withoutEnd(name, "._-"));
  const isDotted = (name: string): boolean => name.includes(".") && !fileEnding.test(name);
  function some(terms: string[], stored: string[] = []): string[] {
    const distinct = new Set(terms);
    for (const term of ["", ...stored]) distinct.delete(term);
    return [...distinct].slice(0, MAX_TERMS);
  }
  return {
    site: some(
      names
        .filter(isDotted)
        .flatMap((name) => domainOf(name) ?? [])
        .map(siteTerm),
    ),
    url: some(words.flatMap((word) => (word.includes("/") ? urlsIn(word) : [])).map(urlTerm)),
    cve: some(names.flatMap((name) => name.match(/cve-\d{4}-\d{4,9}/g) ?? [])),
    namedHash: some(
      names.flatMap((name) => name.match(hash) ?? []),
      known.hashes.map((one) => one.toLowerCase()),
    ),
    namedAddress: some(
      [...names.filter(isIpv4), ...words.flatMap(ipv6In)].map(addressOrder),
      known.addresses.map(addressOrder),
    ),
  };
}
