import { limits } from "@/lib/model/limits";
import type { ListDefinition } from "@/lib/model/list";
import { invalid } from "@/lib/model/problem";
import { formatCount } from "@/lib/model/words";
import {
  conditionOf,
  findField,
  suggestion,
  type Condition,
  type SearchContext,
} from "./conditions";
import { fold } from "./fold";
import { tokenize, type Token } from "./tokens";

export type Search =
  | { type: "all" | "any"; of: Search[] }
  | { type: "not"; of: Search }
  | { type: "word"; text: string }
  /** True if any of the conditions holds. */
  | { type: "field"; field: string; conditions: Condition[] };

export const everything: Search = { type: "all", of: [] };

/** `OR` binds loosest, then juxtaposition and `&&`, then `-`. */
class Parser {
  private position = 0;

  constructor(
    private readonly tokens: Token[],
    private readonly list: ListDefinition,
    private readonly context: SearchContext,
  ) {}

  parse(): Search {
    const search = this.alternatives(0);
    if (this.next) throw invalid("q", "a closing bracket has no opening one");
    return search;
  }

  private get next(): Token | undefined {
    return this.tokens[this.position];
  }

  private take(type: Token["type"]): boolean {
    if (this.next?.type !== type) return false;
    this.position += 1;
    return true;
  }

  private alternatives(depth: number): Search {
    const first = this.sequence(depth);
    const others: Search[] = [];
    while (this.take("or")) others.push(this.sequence(depth));
    return others.length > 0 ? { type: "any", of: [first, ...others] } : first;
  }

  private sequence(depth: number): Search {
    const terms = [this.term(depth)];
    while (this.next && this.next.type !== "or" && this.next.type !== "close") {
      this.take("and");
      terms.push(this.term(depth));
    }
    return { type: "all", of: terms };
  }

  private term(depth: number): Search {
    let negated = false;
    while (this.take("not")) negated = !negated;
    const term = this.plainTerm(depth);
    return negated ? { type: "not", of: term } : term;
  }

  private plainTerm(depth: number): Search {
    const token = this.next;
    this.position += 1;
    switch (token?.type) {
      case "word":
        return { type: "word", text: fold(token.text) };
      case "field":
        return this.field(token);
      case "open":
        return this.group(depth + 1);
      default:
        throw invalid("q", "a word or a field is missing next to OR, && or a bracket");
    }
  }

  private group(depth: number): Search {
    if (depth > limits.queryDepth) {
      throw invalid("q", `is past the limit of ${limits.queryDepth} levels of brackets`);
    }
    const inner = this.alternatives(depth);
    if (!this.take("close")) throw invalid("q", "a bracket is not closed");
    return inner;
  }

  private field({ name, values }: Extract<Token, { type: "field" }>): Search {
    const field = findField(this.list, name);
    if (!field) {
      const hint = suggestion(name, Object.keys(this.list.fields));
      throw invalid("q", `there is no field "${name}". ${hint} To find it as text, use quotes.`);
    }
    if (values.length === 0) throw invalid("q", `${name}: needs a value right after the colon`);
    const conditions = values.map((value) => conditionOf(field, value, this.context));
    return { type: "field", field: field[0], conditions };
  }
}

export function tokensOf(query: string, list: ListDefinition): Token[] {
  return tokenize(query, (name) => findField(list, name) !== undefined);
}

/** Throws a 400 problem that says what is wrong with the search. */
export function parseSearch(query: string, list: ListDefinition, context: SearchContext): Search {
  if (query.length > limits.queryCharacters) {
    throw invalid("q", `is past the limit of ${formatCount(limits.queryCharacters)} characters`);
  }
  const tokens = tokensOf(query, list);
  const terms = tokens.filter(({ type }) => type === "word" || type === "field");
  if (terms.length > limits.queryTerms) {
    throw invalid("q", `is past the limit of ${limits.queryTerms} terms`);
  }
  return tokens.length === 0 ? everything : new Parser(tokens, list, context).parse();
}

/** A facet counts what each of its values would show, so it leaves its own filter out. */
export function withoutField(search: Search, field: string): Search {
  if (search.type !== "all") return search;
  const isOwn = (term: Search): boolean =>
    term.type === "not" ? isOwn(term.of) : term.type === "field" && term.field === field;
  return { type: "all", of: search.of.filter((term) => !isOwn(term)) };
}

export function mentions(search: Search, field: string): boolean {
  if (search.type === "word") return false;
  if (search.type === "field") return search.field === field;
  return [search.of].flat().some((term) => mentions(term, field));
}

/** The values, folded, that a field must have in every match. */
export function requiredValues(search: Search, field: string): string[] {
  if (search.type === "all") return search.of.flatMap((term) => requiredValues(term, field));
  if (search.type !== "field" || search.field !== field || search.conditions.length > 1) return [];
  return search.conditions.flatMap((one) => (one.type === "equals" ? one.value : []));
}
