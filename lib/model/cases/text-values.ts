// Finds addresses, domains, file names and possible host names in text that an attacker may have
// written. The text is split once, and each pattern then sees only one short word.
import { parseAddress } from "@/lib/model/address";
import { refang } from "@/lib/model/search/fold";
import { baseName, hasFileExtension } from "./file-names";

export interface TextValue {
  kind: "hash" | "address" | "domain" | "file" | "host";
  value: string;
}

const MAX_WORD_LENGTH = 2_000;
const MAX_NAME_LENGTH = 253;

const hash = /^([\da-f]{32}|[\da-f]{40}|[\da-f]{64})$/i;
const dottedName = /^[\p{L}\d_-]+(\.[\p{L}\d_-]+)+$/u;

/** Outside a URL, `Net.WebClient` and `Stealer.BR` look like domains too. */
const usualEnding =
  /\.(com|org|info|biz|edu|gov|xyz|top|site|online|club|shop|store|live|link|click|cloud|app|dev|tech|space|website|icu|pro|vip|work|fun|win|onion|example|test|invalid)$/i;
const lowerCaseEnding = /^(?!system\.).*\.(net|[a-z]{2}|xn--[a-z\d-]+)$/;

/** In lower case and Punycode, without `www.` or a final dot. An address may be in any notation. */
export function networkName(text: string): TextValue[] {
  const address = parseAddress(text);
  if (address !== null) return [{ kind: "address", value: address }];
  if (text.length > MAX_NAME_LENGTH || !URL.canParse(`http://${text}`)) return [];
  const name = new URL(`http://${text}`).hostname.replace(/\.$/, "");
  const decoded = parseAddress(name);
  if (decoded !== null) return [{ kind: "address", value: decoded }];
  const host: TextValue = { kind: "host", value: name };
  if (!dottedName.test(name)) return [host];
  return [host, { kind: "domain", value: name.replace(/^www\.(?=.*\.)/, "") }];
}

function fileIn(path: string): TextValue[] {
  const name = baseName(path).trim();
  const isFile = name.length <= MAX_NAME_LENGTH && hasFileExtension(name);
  return isFile ? [{ kind: "file", value: name }] : [];
}

function percentDecoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

/** Takes what follows the scheme. */
function inUrl(rest: string): TextValue[] {
  const [beforeQuery = ""] = rest.split(/[?#]/, 1);
  const [authority = ""] = beforeQuery.split(/[/\\]/, 1);
  const path = beforeQuery.slice(authority.length);
  const parameters = rest
    .slice(beforeQuery.length)
    .split(/[?&=#]/)
    .map(percentDecoded);
  return [
    ...networkName(authority.slice(authority.lastIndexOf("@") + 1)),
    ...[percentDecoded(path), ...parameters].flatMap(fileIn),
  ];
}

function isDomain(name: string): boolean {
  if (name.length > MAX_NAME_LENGTH || !dottedName.test(name)) return false;
  return !hasFileExtension(name) && (usualEnding.test(name) || lowerCaseEnding.test(name));
}

/** A device may be called `backup`, and the word in a sentence does not mean it. */
function mayBeHost(word: string): boolean {
  return word.length > 2 && /^[\w.-]{1,253}$/.test(word) && /[\d.-]|^[A-Z_]+$/.test(word);
}

function inPart(part: string, isProse: boolean): TextValue[] {
  if (hash.test(part)) return [{ kind: "hash", value: part.toLowerCase() }];
  const [, share] = /^\\\\([^\\@]+)/.exec(part) ?? [];
  if (share !== undefined) return [...networkName(share), ...fileIn(part)];
  if (part.includes("\\")) return fileIn(part);
  const [start = ""] = part.split("/", 1);
  const address = /^[\d[:]|:.*:/.test(start) ? parseAddress(start) : null;
  // With a prefix length it is a network, and no one address.
  if (address !== null) return /\/\d{1,3}$/.test(part) ? [] : inUrl(part);
  const name = start.replace(/:\d+$/, "");
  if (isDomain(name)) return inUrl(part);
  // `/node:WS-1` and `admin@10.0.0.5`. The domain of a mail address is its user's, and is left out.
  const cut = Math.max(part.lastIndexOf(":"), part.lastIndexOf("@"));
  const last = name === start ? part.slice(cut + 1) : name;
  if (hasFileExtension(last)) return isProse && !last.includes("/") ? [] : fileIn(last);
  if (cut >= 0 && parseAddress(last) !== null) return networkName(last);
  return mayBeHost(last) ? [{ kind: "host", value: last }] : [];
}

function trimmed(word: string): string {
  let end = word.length;
  while (end > 0 && ".:!?$".includes(word.charAt(end - 1))) end -= 1;
  return word.slice(0, end);
}

function inWord(word: string, isProse: boolean): TextValue[] {
  if (word.length > MAX_WORD_LENGTH) return inWord(word.slice(0, MAX_WORD_LENGTH), isProse);
  const scheme = word.indexOf("://");
  if (scheme >= 0) return inUrl(trimmed(word.slice(scheme + 3)));
  return word.split(/[=&]/).flatMap((part) => inPart(trimmed(part), isProse));
}

/** In a sentence a file counts only as part of a path or a URL. */
export function valuesInText(text: string, isProse: boolean): TextValue[] {
  const plain = refang(text);
  // A path in quotes is one name, spaces and all.
  const quoted = plain
    .split('"')
    .filter((piece, index) => index % 2 === 1 && /^([a-z]:|\\\\|%)[^:]*$/i.test(piece));
  const words = new Set(plain.split(/[\s"'`<>|(){},;]+/));
  return [...quoted.flatMap(fileIn), ...[...words].flatMap((word) => inWord(word, isProse))];
}

/** For a field that holds one path or one URL. */
export function valuesInPath(text: string): TextValue[] {
  const plain = refang(text).replaceAll('"', "").trim();
  const isOneFile = !plain.includes("://") && !/\.\w{2,4} /.test(plain);
  return [...(isOneFile ? fileIn(plain) : []), ...valuesInText(plain, false)];
}
