import { isProblem } from "@/lib/model/problem";
import { indicatorOf, withoutPunctuation } from "./indicators";
import { isOneWord } from "./literal";
import { tokenize } from "./tokens";

export type Kind = "id" | "hash" | "address" | "network" | "mac" | "cve" | "user" | "text";

/** What was typed or pasted into the palette. */
export interface SearchInput {
  kind: Kind;
  /** Normalised. For the kind `text`, it is the search exactly as typed. */
  value: string;
}

/** Also matches a partial CVE id. */
const cve = /^cve[-‐‑–][\d‐‑–-]*$/i;
const user = /^[\p{L}\d._-]+\\[\p{L}\d._$-]+$|^[\p{L}\d._%+'-]+@[\p{L}\d.-]+$/u;

/** Detects a value's kind from its format. A host or a bare user name has no format, and is `text`. */
export function recognise(typed: string): SearchInput {
  const text = typed.trim();
  const value = withoutPunctuation(text);
  const found = indicatorOf(text);
  if (found && found.kind !== "url" && found.kind !== "domain")
    return { kind: found.kind, value: found.value };
  if (cve.test(value)) return { kind: "cve", value: value.toUpperCase().replace(/[‐‑–]/g, "-") };
  if (user.test(value) && isOneWord(value)) return { kind: "user", value };
  return { kind: "text", value: text };
}

/** The items of a search that is one pasted list and nothing else. Otherwise none. */
export function pastedItems(text: string): SearchInput[] {
  try {
    const [token, ...others] = tokenize(text, () => false);
    return token?.type === "list" && others.length === 0 ? token.items.map(recognise) : [];
  } catch (error) {
    if (isProblem(error)) return [];
    throw error;
  }
}
