/** Unicode's own bound for text that is safe to process. No language comes near it. */
const longRunOfMarks = /([\p{Mark}\p{Grapheme_Extend}]{30})[\p{Mark}\p{Grapheme_Extend}]+/gu;

/** For outside text: `String.normalize` sorts each run of combining marks in quadratic time. */
export function normalize(text: string, form: "NFC" | "NFKC" | "NFKD"): string {
  return text.replace(longRunOfMarks, "$1").normalize(form);
}
