import { closest, distance } from "fastest-levenshtein";
import { parseNetwork, type Network } from "@/lib/model/address";
import type { ListDefinition, ListField } from "@/lib/model/lists/list";
import { invalid } from "@/lib/model/problem";
import { DAY, HOUR, MINUTE, parseTime } from "@/lib/model/time/time";
import { fold } from "./fold";
import { indicatorOf } from "./indicators";
import type { Value } from "./tokens";

export type Comparison = "=" | "<" | "<=" | ">" | ">=";

/** A test of one field against one value. Text in it is folded. */
export type Condition =
  | { type: "equals"; value: string }
  | { type: "pattern"; parts: string[] }
  | { type: "empty" }
  /** Ids that were looked up from what was typed, in their stored spelling. */
  | { type: "oneOf"; values: string[] }
  | { type: "compare"; operator: Comparison; value: number }
  | { type: "version"; operator: Comparison; value: string }
  | ({ type: "network" } & Network);

export interface SearchContext {
  now: number;
  /** The address that `me` stands for. */
  me: string;
}

export function findField(list: ListDefinition, typed: string): [string, ListField] | undefined {
  return Object.entries(list.fields).find(([name, { aliases = [] }]) =>
    [name, ...aliases].some((spelling) => spelling.toLowerCase() === typed.toLowerCase()),
  );
}

/** "Did you mean …?" for a near miss, and otherwise the full list of choices. */
export function suggestion(typed: string, known: readonly string[]): string {
  const nearest = closest(typed, known);
  return distance(typed.toLowerCase(), nearest.toLowerCase()) <= 2
    ? `Did you mean "${nearest}"?`
    : `Use one of: ${known.join(", ")}.`;
}

const comparisons: readonly Comparison[] = ["<=", ">=", "<", ">", "="];
const timeUnits: Record<string, number> = { m: MINUTE, h: HOUR, d: DAY, w: 7 * DAY };

function numberCondition(name: string, text: string): Condition {
  const operator = comparisons.find((candidate) => text.startsWith(candidate));
  const digits = text.slice(operator?.length ?? 0);
  if (!/^\d{1,9}(\.\d+)?$/.test(digits)) {
    throw invalid("q", `${name} takes a number, as in ${name}:>5, and "${text}" is not one.`);
  }
  return { type: "compare", operator: operator ?? "=", value: Number(digits) };
}

function timeOf(name: string, text: string, now: number): number {
  const [, amount, unit = ""] = /^(\d{1,5})([mhdw])$/.exec(text) ?? [];
  const time = amount ? now - Number(amount) * (timeUnits[unit] ?? 0) : parseTime(text);
  if (time === null) {
    const examples = "2026-03-01, 2026-03-01T09:30Z or 24h";
    throw invalid("q", `${name} takes a time such as ${examples}, and "${text}" is not one.`);
  }
  return time;
}

type TextFormat = Exclude<Extract<ListField, { kind: "text" }>["format"], "prose">;

/** Null for a value that is no comparison. `<unknown>` is a name. */
function comparisonIn(name: string, format: TextFormat, text: string): Condition | null {
  const operator = comparisons.find((candidate) => text.startsWith(candidate));
  if (operator === undefined || /^<.+>$/.test(text)) return null;
  if (format !== "version") {
    const remedy = "To find it as text, use quotes.";
    throw invalid("q", `${name} has no order, so "${text}" cannot be compared. ${remedy}`);
  }
  const value = text.slice(operator.length);
  if (/\d/.test(value) && !value.includes("*")) return { type: "version", operator, value };
  throw invalid("q", `${name} is compared with a whole version, as in ${name}:<133.0.25`);
}

function wholeValueCondition(name: string, format: TextFormat, value: Value): Condition {
  const { text, quoted } = value;
  const found = indicatorOf(text);
  if (format === "address" || format === "indicator") {
    const network = found?.kind === "network" && parseNetwork(found.value);
    if (network) return { type: "network", ...network };
    if (found?.kind === "address") return { type: "equals", value: found.value };
  }
  if (quoted) return { type: "equals", value: fold(text) };
  if (found?.kind === "cve" || (found?.kind === "hash" && format !== "address"))
    return { type: "equals", value: fold(found.value) };
  if (format === undefined || format === "version") return { type: "equals", value: fold(text) };
  // Screens and reports often show only the beginning of a hash.
  if (format !== "address" && /^[\da-f]{4,}$/i.test(text))
    return { type: "pattern", parts: [fold(text), ""] };
  const address = "an address, a network such as 10.20.4.0/23";
  const hash = "a hash in hexadecimal";
  const wanted = { address, hash, indicator: `${hash}, ${address}` }[format];
  throw invalid("q", `${name} takes ${wanted} or a beginning with *, and "${text}" is not one.`);
}

function textCondition(name: string, format: TextFormat, value: Value, me: string): Condition {
  if (value.quoted) return wholeValueCondition(name, format, value);
  const folded = fold(value.text);
  const comparison = comparisonIn(name, format, folded);
  if (comparison) return comparison;
  if (folded === "none") return { type: "empty" };
  if (folded === "me") return { type: "equals", value: fold(me) };
  if (folded.includes("*")) return { type: "pattern", parts: folded.split("*") };
  return wholeValueCondition(name, format, value);
}

function proseCondition({ text, quoted }: Value): Condition {
  const folded = fold(text);
  if (!quoted && folded === "none") return { type: "empty" };
  return { type: "pattern", parts: ["", ...(quoted ? [folded] : folded.split("*")), ""] };
}

export function conditionOf(
  [name, field]: [string, ListField],
  value: Value,
  { now, me }: SearchContext,
): Condition {
  switch (field.kind) {
    case "text":
      return field.format === "prose"
        ? proseCondition(value)
        : textCondition(name, field.format, value, me);
    case "number":
      return numberCondition(name, value.text);
    case "time": {
      const operator = field.bound === "after" ? ">=" : "<";
      return { type: "compare", operator, value: timeOf(name, value.text, now) };
    }
    case "choice": {
      const choice = findChoice(field, value.text);
      if (choice !== undefined) return { type: "equals", value: choice };
      const hint = suggestion(value.text, Object.keys(field.choices));
      throw invalid("q", `${name} is never "${value.text}". ${hint}`);
    }
  }
}

export function findChoice(
  { choices, synonyms = {} }: Extract<ListField, { kind: "choice" }>,
  typed: string,
): string | undefined {
  const plain = (text: string): string => fold(text).replace(/[\s_-]/g, "");
  const spellings = [
    ...Object.keys(choices).map((choice) => [choice, choice] as const),
    ...Object.entries(synonyms),
  ];
  return spellings.find(([spelling]) => plain(spelling) === plain(typed))?.[1];
}
