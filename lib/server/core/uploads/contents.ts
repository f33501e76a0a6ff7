import { detect } from "chardet";
import iconv from "iconv-lite";
import { invalid } from "@/lib/model/problem";
import type { RowLimit } from "./rows";
import { readSheets, type Sheet } from "./workbook";

/** Colours and titles from a terminal. Node's own `stripVTControlCharacters` is quadratic. */
const terminalCodes =
  // oxlint-disable-next-line no-control-regex -- they are made of control characters
  /\x1b(?:\[[\d:;<=>?]*[@-~]|\][^\x07\x1b]*(?:\x07|\x1b\\)|[()][\dA-Z]|[=>\dA-Z])/g;

function decodeText(bytes: Buffer): string {
  const encoding = detect(bytes) ?? "utf-8";
  if (!iconv.encodingExists(encoding))
    throw invalid(
      "body",
      `seems to be in ${String(encoding)}, which cannot be read. Save it as UTF-8`,
    );
  const text = iconv
    .decode(bytes, encoding)
    .replace(terminalCodes, "")
    .replace(/[\uFEFF\0]/g, "");
  // Old tools end a text file with one control character.
  if (/[^\P{Cc}\s\x85]/u.test(text.slice(0, -1))) {
    throw invalid("body", "is neither text nor an xlsx workbook. Save it as CSV or xlsx");
  }
  return text;
}

/** By their first bytes, in hexadecimal. */
const unreadable: [start: RegExp, reason: string][] = [
  [/^d0cf11e0/, "is an old or password-protected Office file. Save it as plain xlsx or CSV"],
  [/^25504446/, "is a PDF, which cannot be read. Copy its text and paste that"],
  [
    /^(?:89504e47|ffd8ff|474946383[79]61|49492a00|4d4d002a|52494646.{8}57454250)/,
    "is an image, which is neither text nor an xlsx workbook",
  ],
  [/^(?:1f8b08|377abcaf|526172211a)/, "is a compressed archive. Unpack it first"],
];

/** A file's text, or a workbook's sheets. Any other file is refused by its kind. */
export async function contentsOf(file: Uint8Array, limit: RowLimit): Promise<string | Sheet[]> {
  const bytes = Buffer.from(file);
  const start = bytes.toString("hex", 0, 12);
  const [, reason] = unreadable.find(([pattern]) => pattern.test(start)) ?? [];
  if (reason) throw invalid("body", reason);
  return start.startsWith("504b0304") ? readSheets(bytes, limit) : decodeText(bytes);
}
