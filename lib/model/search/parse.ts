import { macSpellings } from "@/lib/model/address";
import { limits } from "@/lib/model/limits";
import type { ListDefinition } from "@/lib/model/lists/list";
import { invalid } from "@/lib/model/problem";
import { formatCount } from "@/lib/model/text/words";
import {
  conditionOf,
  findField,
  suggestion,
  type Condition,
  type SearchContext,
} from "./conditions";
import { fold } from "./fold";
import { indicatorOf, withoutPunctuation } from "./indicators";
import { tokenize, type Token, type Value } from "./tokens";

export interface Word {
  type: "word";
  text: string;
  /** Characters, as in `[0-9]`, that would make it part of a longer id if they touched it. */
  notBeside?: string;
}

export type Search =
  | { type: "all" | "any"; of: Search[] }
  | { type: "not"; of: Search }
  | Word
  /** True if any of the conditions holds. */
  | { type: "field"; field: string; conditions: Condition[] };

export const everything: Search = { type: "all", of: [] };

const word = (text: string): Word => ({ type: "word", text: fold(text) });

/** `OR` binds loosest, then juxtaposition and `&&`, then `-`. */
class Parser {
  private position = 0;

  constructor(
    private readonly query: string,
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
    const first = this.position;
    let negated = false;
    while (this.take("not")) negated = !negated;
    const term = this.plainTerm(depth);
    if (!negated) return term;
    const asOption = this.asOption(first);
    const exclusion: Search = { type: "not", of: term };
    return asOption.length > 0 ? { type: "any", of: [exclusion, ...asOption] } : exclusion;
  }

  /**
   * `-enc` excludes, but it may as well be part of a command line. So a record still matches if it
   * has the word with its dash, beside the same word as in the search.
   */
  private asOption(index: number): Word[] {
    const at = (offset: number): Token | undefined => this.tokens[index + offset];
    const [dash, option] = [at(0), at(1)];
    if (option?.type !== "word" || option.quoted || dash?.end !== option.start) return [];
    const before = at(-1);
    const after = at(2)?.type === "not" ? at(3) : at(2);
    const isText = (token?: Token): token is Token =>
      token?.type === "word" || token?.type === "list";
    return [
      ...(isText(before) ? [word(this.query.slice(before.start, option.end))] : []),
      ...(isText(after) ? [word(this.query.slice(dash.start, after.end))] : []),
    ];
  }

  /** An id is matched whole, and an address in any spelling. */
  private bareWord(typed: string): Search {
    const found = indicatorOf(typed);
    if (!found) return word(typed);
    const { kind, value } = found;
    if (kind === "cve") return { ...word(value), notBeside: "0-9" };
    if (kind === "mac")
      return { type: "any", of: [...new Set([fold(typed), ...macSpellings(value)])].map(word) };
    if (kind !== "address" && kind !== "network") return word(value);

    const plain = withoutPunctuation(typed);
    const notBeside = value.includes(":") ? "0-9a-f" : "0-9";
    const inText: Word = kind === "address" ? { ...word(value), notBeside } : word(value);
    if (plain === value && /^[\d.]+$/.test(value)) return inText;
    const values = [{ text: value, quoted: false }];
    const inField = findField(this.list, "address")
      ? [this.field({ name: "address", values })]
      : [];
    const asTyped = fold(plain) === inText.text ? [] : [word(plain)];
    return { type: "any", of: [inText, ...asTyped, ...inField] };
  }

  private plainTerm(depth: number): Search {
    const token = this.next;
    this.position += 1;
    switch (token?.type) {
      case "word":
        return token.quoted ? word(token.text) : this.bareWord(token.text);
      case "list":
        return { type: "any", of: token.items.map((item) => this.bareWord(item)) };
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

  private field({ name, values }: { name: string; values: Value[] }): Search {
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
  const terms = tokens.flatMap((token): unknown[] => {
    if (token.type === "list") return token.items;
    return token.type === "word" || token.type === "field" ? [token] : [];
  });
  if (terms.length > limits.queryTerms) {
    throw invalid("q", `is past the limit of ${limits.queryTerms} terms`);
  }
  return tokens.length === 0 ? everything : new Parser(query, tokens, list, context).parse();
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
