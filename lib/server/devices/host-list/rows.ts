import { detect } from "chardet";
import { parse } from "csv-parse/sync";
import iconv from "iconv-lite";
import { limits } from "@/lib/model/limits";
import { invalid, problem, type Problem } from "@/lib/model/problem";
import { formatCount } from "@/lib/model/text/words";

export function tooManyRows(): Problem {
  const max = formatCount(limits.uploadRows);
  return problem(413, `The list is past the limit of ${max} rows or hosts.`);
}

/** Colours and titles from a terminal. Node's own `stripVTControlCharacters` is quadratic. */
const terminalCodes =
  // eslint-disable-next-line no-control-regex -- they are made of control characters
  /\x1b(?:\[[\d:;<=>?]*[@-~]|\][^\x07\x1b]*(?:\x07|\x1b\\)|[()][\dA-Z]|[=>\dA-Z])/g;

export function decodeText(bytes: Buffer): string {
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
  if (/[^\P{Cc}\s\x85]/u.test(text.slice(0, -1)) || text.startsWith("%PDF")) {
    throw invalid("body", "is neither text nor an xlsx workbook. Save it as CSV or xlsx");
  }
  return text;
}

const separators = ["\t", ";", ",", "|"];

function split(text: string, delimiter: string[]): string[][] {
  const options = {
    delimiter,
    record_delimiter: ["\r\n", "\n", "\r"],
    relax_column_count: true,
    skip_empty_lines: true,
    to: limits.uploadRows + 1,
  };
  try {
    return parse(text, { ...options, relax_quotes: true });
  } catch {
    // A quotation mark that is never closed is a typing slip, and must not swallow the rest.
    return parse(text, { ...options, quote: false });
  }
}

/** How many rows share the most frequent cell count, ignoring single-cell rows. */
function agreement(rows: string[][]): number {
  const counts = new Map<number, number>();
  for (const { length } of rows) if (length > 1) counts.set(length, (counts.get(length) ?? 0) + 1);
  return Math.max(0, ...counts.values());
}

/** Counts no further than the limit, and before anything is parsed or looked up. */
function refuseLongLines(text: string): void {
  let words = 0;
  for (const [found] of text.matchAll(/[\r\n]|[^\s;,|]+/g)) {
    words = found === "\r" || found === "\n" ? 0 : words + 1;
    if (words > limits.uploadRows) throw tooManyRows();
  }
}

/** The dashes under the headings of PowerShell's `Format-Table`, and of `sqlcmd`. */
const isRuler = (line: string): boolean => /^[- ]+$/.test(line) && /-- +-|- +--/.test(line);

/** Each column begins where its dashes do. A value that is aligned right may begin before them. */
function splitAligned(lines: string[]): string[][] {
  let starts: number[] = [];
  return lines.map((line, at) => {
    const next = lines[at + 1] ?? "";
    if (isRuler(next))
      starts = Array.from(next.matchAll(/-+/g), ({ index }) => index).slice(1, 100);
    const cuts = starts
      .filter((start) => start < line.length)
      .map((start) => line.lastIndexOf(" ", start) + 1)
      .filter((cut) => cut > 0);
    return [0, ...cuts].map((from, column) => line.slice(from, cuts[column]).trim());
  });
}

/** By the one separator that gives the most even table, so that another in a cell shifts no column. */
function splitSeparated(whole: string): string[][] {
  const [hint, hinted] = /^"?sep=(.)"?\r?\n/i.exec(whole) ?? [];
  const text = whole.slice(hint?.length ?? 0);
  const tables = (hinted ? [hinted] : separators.filter((one) => text.includes(one))).map((one) =>
    split(text, [one]),
  );
  return tables.reduce(
    (a, b) => (agreement(b) > agreement(a) ? b : a),
    tables[0] ?? split(text, ["\t"]),
  );
}

export function splitRows(whole: string): string[][] {
  refuseLongLines(whole);
  // PowerShell's `Export-Csv` names the objects' type above the headings.
  const text = whole.replace(/^\s*"?#TYPE .*/, "").replace(/^[\r\n]+/, "");
  const lines = text.split(/[\r\n]+/, limits.uploadRows + 2).filter(Boolean);
  const isAligned = lines.slice(1, 20).some(isRuler);
  const rows = isAligned ? splitAligned(lines) : splitSeparated(text);
  if (rows.length > limits.uploadRows) throw tooManyRows();
  return rows;
}

/** In a plain list, any separator splits two hosts. */
export function splitCell(cell: string): string[] {
  return cell.split(/[\t;,|\r\n]/);
}
