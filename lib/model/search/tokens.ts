import { invalid } from "@/lib/model/problem";

/** A piece of a search, with its place in the text so that it can be edited. */
export type Token = { start: number; end: number } & (
  | { type: "open" | "close" | "or" | "and" | "not" }
  | { type: "word"; text: string }
  | { type: "field"; name: string; values: Value[] }
);

export interface Value {
  text: string;
  /** In quotes, `*` is a plain character and `none` a plain word. */
  quoted: boolean;
}

const operators = new Map<string, "or" | "and" | "not">([
  ["OR", "or"],
  ["||", "or"],
  ["AND", "and"],
  ["&&", "and"],
  ["NOT", "not"],
]);

/** Words with a colon that name no field. */
const wordsWithColon = [
  /^[a-z]:([\\/]|$)/i, // C:\Windows
  /^[a-z][\w+.-]*:(\/\/|\\)/i, // https://host, HKLM:\Software
  /^[\da-f]{0,4}(:[\da-f]{0,4}){2,}/i, // MAC and IPv6 addresses
  /^[\da-f]{2}:[\da-f]{2}$/i, // part of a MAC address
];

const quotedText = /^["“”]((?:[^"“”]|"")*)["“”]/;

/** How far a bare word goes: to a space, to `&&`, or to a bracket that it did not open itself. */
function wordLength(text: string, endsAtComma: boolean): number {
  let depth = 0;
  for (let index = 0; index < text.length; index += 1) {
    const character = text.charAt(index);
    if (/\s/.test(character) || text.startsWith("&&", index)) return index;
    if (character === "," && endsAtComma) return index;
    if (character === "(") depth += 1;
    if (character === ")" && (depth -= 1) < 0) return index;
  }
  return text.length;
}

function readValue(text: string, endsAtComma: boolean): { value: Value; length: number } {
  if (/^["“”]/.test(text)) {
    const [whole, inner = ""] = quotedText.exec(text) ?? [];
    if (!whole) throw invalid("q", "a quotation mark is not closed");
    return { value: { text: inner.replaceAll('""', '"'), quoted: true }, length: whole.length };
  }
  const length = wordLength(text, endsAtComma);
  return { value: { text: text.slice(0, length), quoted: false }, length };
}

function readField(query: string, start: number, name: string): Token {
  const values: Value[] = [];
  let end = start + name.length;
  do {
    const { value, length } = readValue(query.slice(end + 1), true);
    if (length > 0) values.push(value);
    end += 1 + length;
  } while (query.charAt(end) === ",");
  return { type: "field", name, values, start, end };
}

function readToken(query: string, start: number, isField: (name: string) => boolean): Token {
  const rest = query.slice(start);
  if (rest.startsWith("(")) return { type: "open", start, end: start + 1 };
  if (rest.startsWith(")")) return { type: "close", start, end: start + 1 };
  if (rest.startsWith("&&")) return { type: "and", start, end: start + 2 };
  if (/^-[^\s)]/.test(rest)) return { type: "not", start, end: start + 1 };

  const keyword = /^(OR|AND|NOT|\|\|)(?=[\s()]|$)/.exec(rest)?.[0] ?? "";
  const operator = operators.get(keyword);
  if (operator) return { type: operator, start, end: start + keyword.length };

  const name = /^([a-z]+):/i.exec(rest)?.[1];
  const bareWord = rest.slice(0, wordLength(rest, false));
  if (name && (isField(name) || !wordsWithColon.some((pattern) => pattern.test(bareWord)))) {
    return readField(query, start, name);
  }
  const { value, length } = readValue(rest, false);
  return { type: "word", text: value.text, start, end: start + length };
}

export function tokenize(query: string, isField: (name: string) => boolean): Token[] {
  const tokens: Token[] = [];
  let position = 0;
  while (position < query.length) {
    if (/\s/.test(query.charAt(position))) {
      position += 1;
    } else {
      const token = readToken(query, position, isField);
      tokens.push(token);
      position = token.end;
    }
  }
  return tokens;
}

/** Writes a value so that it reads back as exactly that value. */
export function quote(value: string): string {
  const plain = /^[^\s,()"“”*&]+$/.test(value) && !/^(none|me)$/i.test(value);
  return plain ? value : `"${value.replace(/["“”]/g, '""')}"`;
}
