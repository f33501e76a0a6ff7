export function formatCount(count: number): string {
  return count.toLocaleString("en-US");
}

/** "1 incident", "1,240 incidents". */
export function counted(count: number, singular: string, plural: string = `${singular}s`): string {
  return `${formatCount(count)} ${count === 1 ? singular : plural}`;
}

/** The parts that are not missing or empty. */
export function present(...parts: (string | null | undefined | false)[]): string[] {
  return parts.flatMap((part) => part || []);
}

export function sentences(...parts: Parameters<typeof present>): string {
  return present(...parts).join(" ");
}

/** "a, b and c", or with "or". */
export function inOneList(items: Iterable<string>, word: "and" | "or" = "and"): string {
  const type = word === "and" ? "conjunction" : "disjunction";
  return new Intl.ListFormat("en-GB", { type }).format(items);
}

/** " and 3 more", or nothing if all are shown. */
export function andMore(total: number, shown: number): string {
  return total > shown ? ` and ${formatCount(total - shown)} more` : "";
}

/** "a, b and 3 more" */
export function firstFew(names: readonly string[], max: number): string {
  return names.slice(0, max).join(", ") + andMore(names.length, max);
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** At most this many characters, the last being an ellipsis if any were cut. */
export function shortened(text: string, max: number): string {
  if (text.length <= max) return text;
  return `${text.slice(0, max - 1).replace(/[\ud800-\udbff]$/, "")}…`;
}

/** The label of a known value. Any other is named as unknown, so that it cannot pass for healthy. */
export function labelOf(labels: Readonly<Record<string, string>>, value: string): string {
  const label = Object.hasOwn(labels, value) ? labels[value] : undefined;
  return label ?? (value === "unknown" ? "Unknown" : `Unknown (${value.replace(/^unknown-/, "")})`);
}

const abbreviations = new Set(
  "av cve dns http id ioa ip ips mac md5 mitre os pid pup sha1 sha256 url".split(" "),
);
const expansions = new Map([
  ["src", "source"],
  ["dst", "destination"],
  ["addr", "address"],
]);

/** Turns a field name such as `srcAddr` or `malicious_url` into a label. */
export function humanize(name: string): string {
  const label = name
    .replace(/([a-z\d])([A-Z])/g, "$1 $2")
    .toLowerCase()
    .split(/[\s_-]+/)
    .filter(Boolean)
    .map((word) => (abbreviations.has(word) ? word.toUpperCase() : (expansions.get(word) ?? word)))
    .join(" ");
  return capitalised(label);
}

export function endSentence(text: string): string {
  return /[.?]$/.test(text) ? text : `${text}.`;
}
