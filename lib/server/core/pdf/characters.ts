// Typst draws an empty box for a character that no font has, and leaves out an invisible one.
import { reveal } from "@/lib/model/text/hidden-characters";
import { normalize } from "@/lib/model/text/normalize";
import { firstFew } from "@/lib/model/text/words";

const MAX_NAMED = 12;
/** Asking about one takes half a millisecond. What the fonts have sorts first. */
const MAX_ASKED = 2_000;

const invisible = /\p{Default_Ignorable_Code_Point}/gu;
/** Fonts draw these as they please, so what they show is not what was meant. */
const meaningless = /[\p{Private_Use}\p{Unassigned}\p{Surrogate}\ufffc]/u;
/** A letter with its accents, which must all come from one font, unless it is plain ASCII. */
const cluster = /[ -~]\p{Mark}{1,30}|[^ -~]\p{Mark}{0,30}/gu;

function codePoint(character: string): string {
  return `U+${(character.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, "0")}`;
}

/** One line, with each hidden or direction-changing character named. */
export function visible(text: string): string {
  const named = reveal(text).replace(invisible, (character) => `[${codePoint(character)}]`);
  return normalize(named, "NFC").replace(/\s+/g, " ");
}

/** Those that the fonts have to be asked about. Any other counts as missing. */
export function charactersIn(text: string): string[] {
  return [...new Set(text.match(cluster)?.join(""))]
    .filter((one) => !meaningless.test(one))
    .sort()
    .slice(0, MAX_ASKED);
}

/** Writes each character that cannot be drawn as its code point, and adds that to `missing`. */
export function drawable(
  text: string,
  fontsWith: ReadonlyMap<string, readonly string[]>,
  missing: Set<string>,
): string {
  const named = (character: string): string => {
    missing.add(codePoint(character));
    return `[${codePoint(character)}]`;
  };
  return text.replace(cluster, (whole) => {
    const [base = "", ...marks] = whole;
    const fonts = fontsWith.get(base) ?? [];
    if (fonts.some((font) => marks.every((mark) => fontsWith.get(mark)?.includes(font))))
      return whole;
    return (fonts.length > 0 ? base : named(base)) + marks.map(named).join("");
  });
}

export function missingNote(codePoints: readonly string[]): string {
  const list = firstFew(codePoints, MAX_NAMED);
  return `This document’s fonts lack some characters, so each is shown as its Unicode code point in square brackets: ${list}.`;
}
