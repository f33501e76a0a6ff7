import { z } from "zod";
import { parseAddress, parseNetwork } from "@/lib/model/address";
import type { IndicatorType } from "@/lib/model/watchlists/indicator";
import type { Findings } from "./findings";

const stixObject = z.object({
  type: z.string().trim().toLowerCase(),
  id: z.string().nullish(),
  modified: z.string().nullish(),
  name: z.string().nullish(),
  revoked: z.boolean().nullish(),
  valid_until: z.string().nullish(),
  indicator_types: z.array(z.string()).nullish(),
  pattern: z.string().nullish(),
  pattern_type: z.string().trim().toLowerCase().nullish(),
  value: z.unknown().optional(),
  hashes: z.record(z.string(), z.string()).nullish(),
  external_references: z.array(z.object({ external_id: z.string().nullish() })).nullish(),
});
type StixObject = z.infer<typeof stixObject>;

const container = z.union([
  z
    .object({ type: z.literal("bundle"), objects: z.array(z.unknown()).default([]) })
    .transform(({ objects }) => objects),
  // A TAXII server's envelope has no type.
  z
    .object({ objects: z.array(z.looseObject({ spec_version: z.string() })).min(1) })
    .transform(({ objects }) => objects),
  z.looseObject({ type: z.literal("indicator"), pattern: z.string() }).transform((one) => [one]),
]);

export function stixObjectsIn(json: unknown): unknown[] | undefined {
  return container.safeParse(json).data;
}

/** A path such as `file:hashes.'SHA-256'` says what its value is. */
function typeAt(path: string, value: string): IndicatorType | null {
  if (/^(?!x509).*[:.]hashes\.'?(?:md5|sha-?1|sha-?256)'?$/i.test(path)) return "hash";
  if (/^ipv[46]-addr:value$/.test(path)) return "address";
  if (/^(?:domain-name|hostname):value$/.test(path)) return "domain";
  if (path === "url:value") return "url";
  if (!/[:.](?:src_ref|dst_ref|resolves_to_refs\[[\d*]+\])\.value$/.test(path)) return null;
  return (parseAddress(value) ?? parseNetwork(value)) ? "address" : "domain";
}

/** A string, a keyword or a path, an operator, or the end of an observation. */
const tokens =
  /'[^'\\]*(?:\\.[^'\\]*)*'?|[\w-]+(?::(?:[\w.-]+|'[\w-]*'|\[[\d*]+\]){1,20})?|[!<>]?=|[<>\]]/gs;
const MAX_PATH_LENGTH = 200;

interface Comparison {
  path: string;
  /** With its `NOT`, if it has one. */
  operator: string;
  value: string;
}

function* comparisonsIn(pattern: string): Generator<Comparison> {
  let [path, operator] = ["", ""];
  for (const [token] of pattern.matchAll(tokens)) {
    if (token.startsWith("'")) {
      const isClosed = token.length > 1 && token.endsWith("'");
      if (path && isClosed)
        yield { path, operator, value: token.slice(1, -1).replace(/\\(.)/g, "$1") };
    } else if (token.includes(":")) [path, operator] = [token.slice(0, MAX_PATH_LENGTH), ""];
    else if (token === "]") path = "";
    else operator = operator === "NOT" ? `NOT ${token}` : token.toUpperCase();
  }
}

function doubtAbout({ valid_until, indicator_types }: StixObject, now: number): string | null {
  const end = Date.parse(valid_until ?? "");
  if (end <= now) return `Valid only until ${new Date(end).toISOString().slice(0, 10)}`;
  return indicator_types?.includes("benign") ? "Marked as benign" : null;
}

function readIndicator(object: StixObject, found: Findings, now: number): void {
  const language = object.pattern_type ?? "stix";
  if (language !== "stix") {
    found.leaveOut("kind", `${language} rules`);
    return;
  }
  const comparisons = [...comparisonsIn(object.pattern ?? "")];
  if (comparisons.length === 0) found.leaveOut("damaged", object.id ?? "an indicator");
  const doubt = doubtAbout(object, now);
  for (const { path, operator, value } of comparisons) {
    const type = typeAt(path, value);
    if (object.revoked) found.leaveOut("withdrawn", value);
    else if (type && ["=", "IN", "ISSUBSET"].includes(operator)) found.add(type, value, doubt);
    else if (type) found.leaveOut("comparison", value);
    else if (!path.endsWith("_ref.type")) found.leaveOut("kind", path);
  }
}

/** Flaws, and things that were merely seen, such as a victim's own address. */
function readOther(object: StixObject, found: Findings): void {
  const { type, name, value, hashes, external_references: references } = object;
  if (type === "vulnerability") {
    for (const id of [name, ...(references ?? []).map((one) => one.external_id)])
      if (id && /^cve-[\d-]+$/i.test(id)) found.add("cve", id);
  }
  const members = Object.entries(hashes ?? {}).map(
    ([kind, hash]) => [`hashes.${kind}`, hash] as const,
  );
  for (const [member, text] of [["value", value] as const, ...members]) {
    if (typeof text !== "string") continue;
    const kind = typeAt(`${type}:${member}`, text);
    if (kind) found.add(kind, text, "Observed, but not published as an indicator");
  }
}

/** A bundle may hold several versions of an object, and the latest may revoke it. */
function latestVersions(objects: unknown[], found: Findings): StixObject[] {
  const latest = new Map<string | number, StixObject>();
  const timeOf = (one?: StixObject): number => Date.parse(one?.modified ?? "");
  for (const [place, entry] of objects.entries()) {
    const { data } = stixObject.safeParse(entry);
    if (!data) found.leaveOut("damaged", `object ${place + 1}`);
    else {
      const key = data.id ?? place;
      const [time, known] = [timeOf(data), timeOf(latest.get(key))];
      if (time > known || !latest.has(key)) latest.set(key, data);
      // With nothing to tell which is later, neither is dropped.
      else if (!(time < known)) latest.set(place, data);
    }
  }
  return [...latest.values()];
}

/** Returns the name of its report. */
export function readStix(entries: unknown[], found: Findings, now: number): string | null {
  const objects = latestVersions(entries, found);
  for (const object of objects)
    if (object.type === "indicator" || object.pattern) readIndicator(object, found, now);
  for (const object of objects) if (!object.revoked) readOther(object, found);
  return objects.find(({ type }) => type === "report")?.name ?? null;
}
