import { normalize } from "@/lib/model/text/normalize";

/** Characters that Unicode does not decompose into the plain ones that people type. */
const plainLetters: Record<string, string> = {
  ß: "ss",
  æ: "ae",
  œ: "oe",
  ø: "o",
  ł: "l",
  đ: "d",
  ı: "i",
  ς: "σ",
  "“": '"',
  "”": '"',
  "’": "'",
};

/** Undoes the spellings that keep an indicator from being clicked, such as `10.0.0[.]1`. */
export function refang(text: string): string {
  return text
    .replace(/\[(?:\.|dot)\]|\((?:\.|dot)\)|\{\.\}/gi, ".")
    .replace(/\[(:|:\/\/|\/|@)\]/g, "$1")
    .replace(/\bhxxp(?=s?:)/gi, "http");
}

/** Most text is plain ASCII, and a sync folds millions of values. */
const needsFolding = /[^ -~]| {2}|[[({]|hxxp/i;

/** The form in which text is stored for searching and sorting, and in which it is searched for. */
export function fold(text: string): string {
  if (!needsFolding.test(text)) return text.toLowerCase();
  return normalize(refang(text), "NFKD")
    .toLowerCase()
    .replace(/(?=\p{Diacritic})\p{Mark}|\p{Format}|\0/gu, "")
    .replace(/[ßæœøłđıς“”’]/g, (letter) => plainLetters[letter] ?? letter)
    .replace(/\s+/g, " ");
}

/** Folds each text onto a line of its own, so that no phrase matches across two of them. */
export function searchText(texts: readonly (string | null)[]): string {
  return [...new Set(texts.flatMap((text) => (text ? [fold(text)] : [])))].join("\n");
}
