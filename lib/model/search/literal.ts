import { tokenize } from "./tokens";

/** True if a search would read the text as one word, and nothing in it as syntax. */
export function isOneWord(text: string): boolean {
  if (/[\s"“”]/.test(text)) return false;
  const [token, ...others] = tokenize(text, () => false);
  return token?.type === "word" && others.length === 0;
}

/** The search for exactly this text: `-enc` and `rule:x` are not taken as syntax. */
export function literal(text: string): string {
  const line = text.trim().replace(/\s+/g, " ");
  return isOneWord(line) ? line : `"${line.replace(/["“”]/g, '""')}"`;
}
