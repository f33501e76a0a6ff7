import { isIP } from "node:net";
import type { ThreatField } from "@/lib/model/incidents/incident";
import { humanize } from "@/lib/model/text/words";
import { anyObject } from "@/lib/upstream/lenient";

const DEEPEST_LEVEL = 6;

/** The specification does not list these fields, so their kind is told from name and value. */
export function kindOf(name: string, value: string): ThreatField["kind"] {
  const isId = /(^id|Id|_id|uid)s?$/.test(name);
  if (!isId && /^([\da-f]{32}|[\da-f]{40}|[\da-f]{64})$/i.test(value)) return "hash";
  if (!/version/i.test(name) && isIP(value)) return "address";
  if (/^user(_?name)?$/i.test(name)) return "user";
  if (/^(host|computer|machine|device|endpoint)_?name$|^host$/i.test(name)) return "host";
  if (/path|file|url|command|process|domain|registry/i.test(name)) return "path";
  return "text";
}

function fieldsOf(names: string[], value: unknown, level: number): ThreatField[] {
  if (value === null || value === undefined || value === "") return [];
  if (level < DEEPEST_LEVEL && typeof value === "object") {
    return Array.isArray(value)
      ? value.flatMap((item) => fieldsOf(names, item, level + 1))
      : Object.entries(anyObject.parse(value)).flatMap(([name, inner]) =>
          fieldsOf([...names, name], inner, level + 1),
        );
  }
  const yesOrNo = value === true ? "Yes" : value === false ? "No" : null;
  const text = typeof value === "string" ? value : (yesOrNo ?? JSON.stringify(value));
  const label = humanize(names.join(" ")) || "Details";
  return [{ label, value: text, kind: kindOf(names.at(-1) ?? "", text) }];
}

/** Threat details of any shape, as a flat list of labelled values. */
export function readThreatDetails(details: unknown): ThreatField[] {
  return fieldsOf([], details, 0);
}
