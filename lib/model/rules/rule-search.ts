import type { Condition } from "@/lib/model/search/conditions";
import { everything, mentions, type Search } from "@/lib/model/search/parse";

export const isOpen: Search = {
  type: "not",
  of: { type: "field", field: "status", conditions: [{ type: "equals", value: "closed" }] },
};

/** The fields that people's work changes, as they are in a new incident. Null is empty. */
const onArrival = new Map([
  ["status", "new"],
  ["disposition", "none"],
  ["acknowledged", "false"],
  ["assignee", null],
  ["closedBy", null],
  ["comment", null],
]);

function asOnArrival(search: Search): Search {
  if (search.type === "word") return search;
  if (search.type === "not") return { type: "not", of: asOnArrival(search.of) };
  if (search.type !== "field") return { type: search.type, of: search.of.map(asOnArrival) };
  const value = onArrival.get(search.field);
  if (value === undefined) return search;
  const holds = (condition: Condition): boolean =>
    condition.type === "equals" ? condition.value === value : condition.type === "empty" && !value;
  return search.conditions.some(holds) ? everything : { type: "not", of: everything };
}

/**
 * What a rule would have matched. Taken as it is, `-status:closed` would miss every incident that
 * people have judged since, and so every true positive.
 */
export function inHindsight(search: Search): Search {
  if (![...onArrival.keys()].some((field) => mentions(search, field))) return search;
  return { type: "any", of: [asOnArrival(search), { type: "all", of: [search, isOpen] }] };
}

/** True of a search such as `""`, which is not empty as text. */
export function hasNoTerm(search: Search): boolean {
  if (search.type === "word") return search.text.trim() === "";
  return search.type !== "field" && [search.of].flat().every(hasNoTerm);
}
