// Finds the values in one word of a text. Each pattern can begin only at the start of a run of
// its characters, or is bounded, so that the cost is linear.
import { parse } from "tldts";
import { parseAddress } from "@/lib/model/address";
import { refang } from "@/lib/model/search/fold";
import { MAX_INDICATOR_LENGTH } from "@/lib/model/search/indicators";
import type { IndicatorType } from "@/lib/model/watchlists/indicator";
import { internalEnding, type Omission } from "./findings";

export interface Value {
  type: IndicatorType;
  value: string;
  isDefanged: boolean;
  /** What stands before it in its word. */
  prefix: string;
}
export type Mention = Value | { omission: Omission; value: string };

/** Undoes what mail and web pages do to a value, and the spellings that `refang` does not know. */
function tidy(text: string): string {
  return text
    .replace(/\p{Format}/gu, "")
    .replaceAll("&amp;", "&")
    .replace(/ (\[(?:\.|dot)\]|\((?:\.|dot)\)) ?/gi, "$1")
    .replace(/\[at\]/gi, "@")
    .replace(/\bfxp(?=s?\[?:)/gi, "ftp")
    .replace(/(?<=\w)(?:\[\.|\.\])(?=\w)/g, "[.]");
}

export function* wordsIn(text: string): Generator<string> {
  for (const [word] of tidy(text).matchAll(/[^\s"<>|`“”„«»，。、；（）]+/g)) {
    // Too long for one value, but it may be a list with no spaces.
    if (word.length > MAX_INDICATOR_LENGTH) yield* word.split(/[,;]/);
    else yield word;
  }
}

const occurrences = (text: string, mark: string): number => text.split(mark).length - 1;

/** Without the sentence's punctuation. A bracket stays if the URL also opens it. */
function withoutEnding(url: string): string {
  const unopened: Record<string, number> = {
    ")": occurrences(url, ")") - occurrences(url, "("),
    "]": occurrences(url, "]") - occurrences(url, "["),
  };
  let end = url.length;
  for (; end > 0; end -= 1) {
    const last = url.charAt(end - 1);
    const spare = unopened[last] ?? 0;
    if (spare > 0) unopened[last] = spare - 1;
    else if (!".,;:!?'’*}…".includes(last)) break;
  }
  return url.slice(0, end);
}

/** By its ending. Those of naming systems outside DNS count only where the name is defanged. */
function isSite(name: string, isDefanged: boolean): boolean {
  if (!/[^.]\.\p{L}[\p{L}\d-]+$/u.test(name) || name.includes("..")) return false;
  if (/\.(?:example|test|invalid)$/i.test(name) || internalEnding.test(name)) return true;
  if (isDefanged && /\.(?:bit|bazar|coin|i2p|eth)$/i.test(name)) return true;
  return parse(name.toLowerCase(), { extractHostname: false }).isIcann === true;
}

const withScheme = /\b[a-z]{2,6}:\/\//i;
const withPath = /(?<![\w.@\\/-])([\w.-]+)(?::\d{1,5})?\/(?=[\w?~%#.-]*\w)/;

/** Where a URL begins, or -1. One with no scheme needs a site, or an address that is no network. */
function urlStart(text: string, isDefanged: boolean): number {
  const start = text.search(withScheme);
  const match = start < 0 && withPath.exec(text);
  if (!match) return start;
  const [whole, host = ""] = match;
  const isNetwork = /^[\d.]+(?![\w/])/.test(text.slice(match.index + whole.length));
  return isSite(host, isDefanged) || (!isNetwork && parseAddress(host)) ? match.index : -1;
}

const cves = /\bcve[-‐‑–]\d{4}[-‐‑–]\d{4,19}\b/gi;
const hexRuns = /(?<![a-z\d])[\da-f]{24,}(?![a-z\d])/gi;
const ipv4s = /(?<![a-z\d]|\d\.)\d{1,3}(?:\.\d{1,3}){3}(?:\/\d{1,2})?(?!\.?[a-z\d])/gi;
const ipv6s = /(?<![\w.])(?:[\da-f]{0,4}:){2,8}[\da-f]{0,4}(?:\/\d{1,3})?(?!\w|[.:]\w)/gi;
const names =
  /[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}\d][\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}\d_.@-]*/gu;

/** Not `a::b` from a program, nor pairs of digits from a certificate's fingerprint. */
const isIpv6 = (text: string): boolean =>
  /[\da-f]{3}/i.test(text) && /\d/.test(text) && parseAddress(text.replace(/\/.*/, "")) !== null;

function* mentionsInPart(part: string, isDefanged: boolean): Generator<Mention> {
  const start = part.includes("/") ? urlStart(part, isDefanged) : -1;
  const text = start < 0 ? part : part.slice(0, start);
  const at = (type: IndicatorType, value: string, index: number): Value => ({
    type,
    value,
    isDefanged,
    prefix: text.slice(Math.max(0, index - 20), index),
  });
  for (const { 0: value, index } of text.matchAll(cves)) yield at("cve", value, index);
  for (const { 0: value, index } of text.matchAll(hexRuns))
    yield [32, 40, 64].includes(value.length)
      ? at("hash", value, index)
      : { omission: "hashLength", value };
  for (const { 0: value, index } of text.matchAll(ipv4s)) {
    yield at("address", value, index);
    if (/^[-–]\d/.test(text.slice(index + value.length))) yield { omission: "range", value: text };
  }
  for (const { 0: value, index } of text.matchAll(ipv6s))
    if (isIpv6(value)) yield at("address", value, index);
  for (const { 0: run, index } of text.matchAll(names)) {
    const value = run.replace(/(?<![._-])[._-]+$/, "");
    if (!isSite(value, isDefanged)) continue;
    yield value.includes("@") ? { omission: "mail", value } : at("domain", value, index);
  }
  if (start >= 0) yield at("url", withoutEnding(part.slice(start)), start);
}

/** Between a Markdown link's text and its address, and between the members of a list. */
const joints = /\]\(|[,;](?=[a-z]{2,6}:\/\/|[\w-]{1,63}\.[\w.-]{1,190}(?:[,;/]|$))/i;

export function mentionsIn(word: string): Mention[] {
  if (!/[.:\])]\S|[\da-f]{24}|cve/i.test(word)) return [];
  if (word.length > MAX_INDICATOR_LENGTH) return [{ omission: "malformed", value: word }];
  const plain = refang(word);
  return plain.split(joints).flatMap((part) => [...mentionsInPart(part, plain !== word)]);
}

/** Whether it is a value or a list of them, with no other words. */
export function isBare(text: string): boolean {
  let hasValue = false;
  for (const word of wordsIn(text)) {
    if (mentionsIn(word).length > 0) hasValue = true;
    else if (/\p{L}/u.test(word)) return false;
  }
  return hasValue;
}
