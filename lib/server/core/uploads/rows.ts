import { parse } from "csv-parse/sync";
import { problem, type Problem } from "@/lib/model/problem";
import { formatCount } from "@/lib/model/text/words";

export interface RowLimit {
  max: number;
  /** What the refusal calls them, such as "rows or hosts". */
  of: string;
}

export function tooManyRows({ max, of }: RowLimit): Problem {
  return problem(413, `The list is past the limit of ${formatCount(max)} ${of}.`);
}

const separators = ["\t", ";", ",", "|"];

function split(text: string, delimiter: string[], limit: RowLimit): string[][] {
  const options = {
    delimiter,
    record_delimiter: ["\r\n", "\n", "\r"],
    relax_column_count: true,
    skip_empty_lines: true,
    to: limit.max + 1,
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
function refuseLongLines(text: string, limit: RowLimit): void {
  let words = 0;
  for (const [found] of text.matchAll(/[\r\n]|[^\s;,|]+/g)) {
    words = found === "\r" || found === "\n" ? 0 : words + 1;
    if (words > limit.max) throw tooManyRows(limit);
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
function splitSeparated(whole: string, limit: RowLimit): string[][] {
  const [hint, hinted] = /^"?sep=(.)"?\r?\n/i.exec(whole) ?? [];
  const text = whole.slice(hint?.length ?? 0);
  const tables = (hinted ? [hinted] : separators.filter((one) => text.includes(one))).map((one) =>
    split(text, [one], limit),
  );
  return tables.reduce(
    (a, b) => (agreement(b) > agreement(a) ? b : a),
    tables[0] ?? split(text, ["\t"], limit),
  );
}

export function splitRows(whole: string, limit: RowLimit): string[][] {
  refuseLongLines(whole, limit);
  // PowerShell's `Export-Csv` names the objects' type above the headings.
  const text = whole.replace(/^\s*"?#TYPE .*/, "").replace(/^[\r\n]+/, "");
  const lines = text.split(/[\r\n]+/, limit.max + 2).filter(Boolean);
  const isAligned = lines.slice(1, 20).some(isRuler);
  const rows = isAligned ? splitAligned(lines) : splitSeparated(text, limit);
  if (rows.length > limit.max) throw tooManyRows(limit);
  return rows;
}
