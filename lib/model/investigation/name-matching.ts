// Decides whether names in two records mean the same user or device. Different known domains mean
// no match; a name without a domain is a likely match.
import { fold } from "@/lib/model/search/fold";

/** What Windows writes where a domain would be. */
const noDomain = new Set(["", ".", "workgroup", "azuread", "microsoftaccount"]);

/** Folded, and empty if the text names no domain. */
export function domainKey(text: string | null): string {
  const domain = fold(text ?? "").trim();
  return noDomain.has(domain) ? "" : domain.replace(/\.$/, "");
}

/** The ending is left out, since people often sign in to `corp.local` and get mail at `corp.example`. */
function isPartOf(whole: string, part: string): boolean {
  return `.${whole}.`.includes(`.${part.replace(/\.[^.]*$/, "")}.`);
}

/** `corp` matches `corp.local`, and both match `ad.corp.example`. An unknown domain matches any. */
export function domainsAgree(a: string, b: string): boolean {
  return a === "" || b === "" || isPartOf(a, b) || isPartOf(b, a);
}

export interface Logon {
  name: string;
  /** Empty if it is not known. */
  domain: string;
}

/** `CORP\ana`, `ana@corp.example` or `ana`. */
export function parseLogon(text: string): Logon {
  const parts = fold(text).trim().split("\\");
  const [name = "", mailDomain] = (parts.at(-1) ?? "").split("@");
  return { name, domain: domainKey(mailDomain ?? parts.at(-2) ?? null) };
}

/** An e-mail address supplies the domain only if its local part is the user name. */
export function logonsOf({ username, email }: { username: string; email: string | null }): Logon[] {
  const own = parseLogon(username);
  if (!email) return [own];
  const address = parseLogon(email);
  return own.name === address.name && own.domain === "" ? [address] : [own, address];
}

export function isSameUser(a: Logon, b: Logon): boolean {
  return a.name === b.name && domainsAgree(a.domain, b.domain);
}

/** The users of one record, dropping `ana` if `CORP\ana` is there too. */
export function fullestSpellings(spellings: readonly string[]): string[] {
  const logons = spellings.map((text) => ({ text, ...parseLogon(text) }));
  const withDomain = new Set(logons.flatMap(({ name, domain }) => (domain ? name : [])));
  return logons
    .filter(({ name, domain }) => name !== "" && (domain !== "" || !withDomain.has(name)))
    .map(({ text }) => text);
}

/** Whether any of a record's user names matches these logons. */
export function namesUser(spellings: readonly string[], logons: readonly Logon[]): boolean {
  return fullestSpellings(spellings)
    .map(parseLogon)
    .some((named) => logons.some((logon) => isSameUser(named, logon)));
}
