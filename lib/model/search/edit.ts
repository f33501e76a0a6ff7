import type { ListDefinition } from "@/lib/model/lists/list";
import { isProblem } from "@/lib/model/problem";
import { findChoice, findField } from "./conditions";
import { fold } from "./fold";
import { tokensOf } from "./parse";
import { quote, type Token, type Value } from "./tokens";

/** A search, taken apart into what it asks of one field at its top level, and the rest. */
export interface FieldFilter {
  field: string;
  included: Value[];
  excluded: Value[];
  rest: string[];
}

/** The top-level terms, each with its `-` and its brackets. Null if they are not all required. */
function termsOf(query: string, list: ListDefinition): Token[][] | null {
  const terms: Token[][] = [];
  let term: Token[] = [];
  let depth = 0;
  for (const token of tokensOf(query, list)) {
    if (depth === 0 && token.type === "or") return null;
    if (depth === 0 && token.type === "and") continue;
    term.push(token);
    if (token.type === "open") depth += 1;
    if (token.type === "close") depth -= 1;
    if (depth === 0 && token.type !== "not") {
      terms.push(term);
      term = [];
    }
  }
  return term.length > 0 ? [...terms, term] : terms;
}

/** Side by side, two indicators would become a list, of which either may match. */
function keptApart(before: string | undefined, term: string, list: ListDefinition): string {
  const count = (text: string): number => tokensOf(text, list).length;
  if (before === undefined) return term;
  return count(`${before} ${term}`) < count(before) + count(term) ? `(${term})` : term;
}

export function filterOf(query: string, list: ListDefinition, field: string): FieldFilter {
  const filter: FieldFilter = { field, included: [], excluded: [], rest: [] };
  let terms: Token[][] | null;
  try {
    terms = termsOf(query, list);
  } catch (error) {
    if (isProblem(error)) return { ...filter, rest: [query] };
    throw error;
  }
  if (!terms) return { ...filter, rest: [`(${query.trim()})`] };

  for (const term of terms) {
    const last = term.at(-1);
    if (last?.type === "field" && findField(list, last.name)?.[0] === field) {
      const negated = term.length % 2 === 0;
      (negated ? filter.excluded : filter.included).push(...last.values);
    } else {
      filter.rest.push(keptApart(filter.rest.at(-1), query.slice(term[0]?.start, last?.end), list));
    }
  }
  return filter;
}

function sameAs(list: ListDefinition, name: string, value: string): (typed: Value) => boolean {
  const field = list.fields[name];
  return ({ text }) =>
    field?.kind === "choice" ? findChoice(field, text) === value : fold(text) === fold(value);
}

/** Under `-status:closed` every other status is ticked. With no filter, none is. */
export function isTicked(filter: FieldFilter, list: ListDefinition, value: string): boolean {
  const same = sameAs(list, filter.field, value);
  if (filter.excluded.some(same)) return false;
  return filter.included.length > 0 ? filter.included.some(same) : filter.excluded.length > 0;
}

function write({ field, included, excluded, rest }: FieldFilter): string {
  const term = (sign: string, values: Value[]): string[] => {
    const spelled = values.map(({ text, quoted }) => (quoted ? quote(text) : text));
    return spelled.length > 0 ? [`${sign}${field}:${spelled.join(",")}`] : [];
  };
  return [...rest, ...term("", included), ...term("-", excluded)].join(" ");
}

/** The search with one value of a facet ticked or unticked. */
export function toggled(filter: FieldFilter, list: ListDefinition, value: string): string {
  const same = sameAs(list, filter.field, value);
  const flip = (values: Value[]): Value[] =>
    values.some(same)
      ? values.filter((other) => !same(other))
      : [...values, { text: value, quoted: true }];
  const { included, excluded } = filter;
  const isExclusion = excluded.some(same) || (excluded.length > 0 && included.length === 0);
  return write(
    isExclusion ? { ...filter, excluded: flip(excluded) } : { ...filter, included: flip(included) },
  );
}

export function cleared(filter: FieldFilter): string {
  return filter.rest.join(" ");
}

export function isActive({ included, excluded }: FieldFilter): boolean {
  return included.length + excluded.length > 0;
}

/** The search asking for one value of the field, written as it would be typed, and no other. */
export function withOnly(filter: FieldFilter, typed: string): string {
  return write({ ...filter, included: [{ text: typed, quoted: false }], excluded: [] });
}

export function asksOnly({ included, excluded }: FieldFilter, typed: string): boolean {
  const [only, ...others] = included;
  return (
    only?.quoted === false &&
    fold(only.text) === fold(typed) &&
    others.length + excluded.length === 0
  );
}

/** The search with one more term, which every match must meet. */
export function narrowedBy(query: string, list: ListDefinition, term: string): string {
  const { rest } = filterOf(query, list, "");
  return (rest.includes(term) ? rest : [...rest, term]).join(" ");
}

/** The search for these times, in place of any that it had. */
export function withPeriod(
  query: string,
  list: ListDefinition,
  { from, to }: { from: string; to: string },
): string {
  const brief = (time: string): string => time.replace(/:00\.000Z$/, "Z");
  const after = withOnly(filterOf(withoutPeriod(query, list) ?? query, list, "after"), brief(from));
  return withOnly(filterOf(after, list, "before"), brief(to));
}

/** The search for any time. Null if it is that already. */
export function withoutPeriod(query: string, list: ListDefinition): string | null {
  const after = filterOf(query, list, "after");
  const before = filterOf(cleared(after), list, "before");
  return isActive(after) || isActive(before) ? cleared(before) : null;
}

/**
 * Restricts a search to rows that match `term`. The term goes first, so a trailing `NOT` cannot
 * negate it.
 */
export function confinedTo(query: string, list: ListDefinition, term: string): string {
  return [term, ...filterOf(query, list, "").rest].join(" ");
}

/** Whether a search means the same in this list. An `id` never does: it names another list's row. */
export function carriesOver(query: string, list: ListDefinition): boolean {
  try {
    return tokensOf(query, list).every(
      (token) => token.type !== "field" || (findField(list, token.name)?.[0] ?? "id") !== "id",
    );
  } catch (error) {
    if (isProblem(error)) return false;
    throw error;
  }
}
