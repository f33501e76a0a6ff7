import { invalid } from "@/lib/model/problem";
import { refang } from "./fold";
import { indicatorOf } from "./indicators";

/** A piece of a search, with its place in the text so that it can be edited. */
export type Token = { start: number; end: number } & (
  | { type: "open" | "close" | "or" | "and" | "not" }
  | ({ type: "word" } & Value)
  /** Indicators that were pasted together, of which any may match. */
  | { type: "list"; items: string[] }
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
  /^[a-z]+::/i, // sekurlsa::logonpasswords
  /^[\da-f]{0,4}(:[\da-f]{0,4}){2,}/i, // MAC and IPv6 addresses
  /^[\da-f]{2}:[\da-f]{2}$/i, // part of a MAC address
];

const quotedText = /^["“”]((?:[^"“”]|"")*)["“”]/;

const urlOrPath = /^([a-z][\w+.-]*:\/\/|[a-z]:\\|\\\\)/i;

/** A URL or a path may hold commas, so it ends at one only if a value plainly begins after it. */
function endsAtComma(text: string, index: number): boolean {
  if (!urlOrPath.test(refang(text.slice(0, index)))) return true;
  const after = refang(text.slice(index + 1));
  return urlOrPath.test(after) || /^($|[\s"“”*%/]|none\b)/.test(after);
}

/** How far a bare word goes: to a space, to `&&`, or to a bracket that it did not open itself. */
function wordLength(text: string, separators: string): number {
  let depth = 0;
  for (let index = 0; index < text.length; index += 1) {
    const character = text.charAt(index);
    if (/\s/.test(character) || text.startsWith("&&", index)) return index;
    if (separators.includes(character) && endsAtComma(text, index)) return index;
    if (character === "(") depth += 1;
    if (character === ")" && (depth -= 1) < 0) return index;
  }
  return text.length;
}

function readValue(text: string, separators: string): { value: Value; length: number } {
  if (/^["“”]/.test(text)) {
    const [whole, inner = ""] = quotedText.exec(text) ?? [];
    if (!whole) throw invalid("q", "a quotation mark is not closed");
    return { value: { text: inner.replaceAll('""', '"'), quoted: true }, length: whole.length };
  }
  const length = wordLength(text, separators);
  return { value: { text: text.slice(0, length), quoted: false }, length };
}

/** Between commas, hosts, users and files make a list too. Plain words are a sentence. */
const nameLike = /^(?![-(])(?=.*[\d.@\\])(?=.*\p{L})[^:]+$/u;

/** The indicators at the start of a text, separated by spaces, commas or semicolons. */
function readList(text: string): { items: string[]; length: number } {
  const items: string[] = [];
  let length = 0;
  let isAfterComma = false;
  for (let start = 0; !/^[-(]/.test(text.slice(start));) {
    const rest = text.slice(start);
    const [quoted, inner] = /^["“”](\S+?)["“”]/.exec(rest) ?? [];
    const word = quoted ?? rest.slice(0, wordLength(rest, ",;"));
    const separator = /^[\s,;]*/.exec(rest.slice(word.length))?.[0] ?? "";
    const isBeforeComma = /[,;]/.test(separator);
    const item = inner ?? word;
    const isParted = isAfterComma || isBeforeComma;
    if (!(indicatorOf(item) ? isParted || !quoted : isParted && nameLike.test(item))) break;
    items.push(item);
    length = start + word.length + separator.trimEnd().length;
    start += word.length + separator.length;
    isAfterComma = isBeforeComma;
  }
  return { items, length };
}

const takesPastedList = /^(hash|address|ip|cve|indicator)$/i;
const valueAfterSpace = /^,\s+(?![-()]|&&|\|\||(OR|AND|NOT)\b|[a-zA-Z]{2,}:(?!\/\/))(?=\S)/;

/** How far it is to a field's next value; null if it has no more. */
function gapToNextValue(name: string, last: string, rest: string): number | null {
  if (rest.startsWith(",")) return valueAfterSpace.exec(rest)?.[0].length ?? 1;
  const kind = takesPastedList.test(name) ? indicatorOf(last)?.kind : undefined;
  const [, spaces = "", next = ""] = /^(\s+)([^\s,()-][^\s,]*)/.exec(rest) ?? [];
  return kind !== undefined && indicatorOf(next)?.kind === kind ? spaces.length : null;
}

function readField(query: string, start: number, name: string): Token {
  const values: Value[] = [];
  let end = start + name.length;
  for (let gap: number | null = 1; gap !== null;) {
    const { value, length } = readValue(query.slice(end + gap), ",");
    if (length > 0) values.push(value);
    end += gap + length;
    gap = gapToNextValue(name, value.text, query.slice(end));
  }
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
  const bareWord = rest.slice(0, wordLength(rest, ""));
  if (name && (isField(name) || !wordsWithColon.some((pattern) => pattern.test(bareWord)))) {
    return readField(query, start, name);
  }
  const list = readList(rest);
  if (list.items.length > 1 && list.length >= bareWord.length)
    return { type: "list", items: list.items, start, end: start + list.length };
  const { value, length } = readValue(rest, "");
  return { type: "word", ...value, start, end: start + length };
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
  const plain = /^(?![<=>])[^\s,()"“”*&]+$/.test(value) && !/^(none|me)$/i.test(value);
  return plain ? value : `"${value.replace(/["“”]/g, '""')}"`;
}
