import { reveal } from "./hidden-characters";
import { normalize } from "./normalize";

/** Order matters: the last rule breaks up anything that still looks like a Markdown link. */
const rules: [RegExp, string][] = [
  [/\s+/g, " "],
  [/</g, "‹"],
  [/>/g, "›"],
  [/&(?=#?\w+;)/g, "＆"],
  [/#(?=\S)/g, "＃"],
  [/@/g, "[at]"],
  [/(?<=\w\w):(?=\S)|:(?=\/\/)/g, "[:]"],
  [/[.。](?=[^\s.)])|(?<=www)\./gi, "[.]"],
  [/\\\\/g, "[\\]\\"],
  [/\](?=[([:])/g, "] "],
];

/**
 * Text that can neither mention nor link, even where a receiver treats it as markup. Chat
 * programs link a bare domain, so every dot inside a word is bracketed, as analysts do.
 */
export function defang(text: string): string {
  const plain = reveal(normalize(text, "NFKC"));
  return rules.reduce((result, [pattern, harmless]) => result.replace(pattern, harmless), plain);
}
