import type { FacetCount, ListDefinition, ListField } from "@/lib/model/lists/list";
import { formatCount } from "@/lib/model/text/words";
import { findField } from "./conditions";
import { fold } from "./fold";
import { quote } from "./tokens";

/** The name or value that is being typed, and its place in the search. */
export interface Slot {
  /** The field whose value this is; null while a name or a word is typed. */
  field: string | null;
  typed: string;
  start: number;
  end: number;
}

export interface Suggestion {
  text: string;
  hint: string;
}

const mostValues = 10;
const termBeforeCaret = /(?:^|[\s(])-?(?:([a-z]+):(?:(?:"[^"]*"|[^\s",])*,)?)?([^\s(),:"]*)$/i;

export function slotAt(query: string, caret: number, list: ListDefinition): Slot | null {
  const before = query.slice(0, caret);
  const insideQuotes = before.split('"').length % 2 === 0;
  const match = insideQuotes ? null : termBeforeCaret.exec(before);
  if (!match) return null;
  const [, name, typed = ""] = match;
  const field = name === undefined ? null : findField(list, name)?.[0];
  if (field === undefined) return null;
  const after = /^[^\s(),:]*:?/.exec(query.slice(caret))?.[0] ?? "";
  return { field, typed, start: caret - typed.length, end: caret + after.length };
}

function valuesOf(field: ListField, counts: FacetCount[]): Suggestion[] {
  switch (field.kind) {
    case "choice":
      return Object.entries(field.choices).map(([text, hint]) => ({ text, hint }));
    case "text":
      return counts.map(({ value, count }) => ({
        text: quote(value),
        hint: `${formatCount(count)} in all`,
      }));
    case "number":
      return [];
    case "time":
      return [
        { text: "1h", hint: "An hour ago" },
        { text: "24h", hint: "A day ago" },
        { text: "7d", hint: "A week ago" },
      ];
  }
}

/** What could fill the slot. `counts` are the most common values of its field, if it has a facet. */
export function suggestionsFor(
  slot: Slot,
  list: ListDefinition,
  counts: FacetCount[] = [],
): Suggestion[] {
  const typed = fold(slot.typed);
  const field = slot.field === null ? undefined : list.fields[slot.field];
  if (!field) {
    return Object.entries(list.fields)
      .filter(([name]) => fold(name).startsWith(typed))
      .map(([name, { label }]) => ({ text: `${name}:`, hint: label }));
  }
  const values = valuesOf(field, counts);
  if (values.some(({ text }) => fold(text) === typed)) return [];
  return values.filter(({ text }) => fold(text).includes(typed)).slice(0, mostValues);
}

export function filled(query: string, slot: Slot, text: string): { query: string; caret: number } {
  const after = query.slice(slot.end);
  const space = slot.field !== null && after === "" ? " " : "";
  const before = query.slice(0, slot.start) + text + space;
  return { query: before + after, caret: before.length };
}
