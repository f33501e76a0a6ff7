import { strFromU8, strToU8, Unzip, UnzipInflate, zipSync } from "fflate";
import readWorkbook from "read-excel-file/node";
import { limits } from "@/lib/model/limits";
import { invalid, isProblem, problem } from "@/lib/model/problem";
import { tooManyRows } from "./rows";

/** At most 1,032 times this comes out of one step, however the file was made. */
const STEP = 16 * 1024;

/** Counts what really comes out, because the sizes that a zip file declares may be false. */
function unpack(bytes: Uint8Array): Record<string, Uint8Array> {
  const parts = new Map<string, Uint8Array[]>();
  let size = 0;
  const unzip = new Unzip((file) => {
    const chunks: Uint8Array[] = [];
    if (/\.(xml|rels)$/.test(file.name)) parts.set(file.name, chunks);
    file.ondata = (error, chunk) => {
      if (error) throw error;
      size += chunk.length;
      if (size > limits.unpackedBytes)
        throw problem(413, "The workbook is past the limit of 50 MB unpacked.");
      chunks.push(chunk);
    };
    file.start();
  });
  unzip.register(UnzipInflate);
  for (let at = 0; at < bytes.length; at += STEP)
    unzip.push(bytes.subarray(at, at + STEP), at + STEP >= bytes.length);
  return Object.fromEntries(Array.from(parts, ([name, chunks]) => [name, Buffer.concat(chunks)]));
}

/** The reader fills the whole rectangle up to the last cell, so one far-off cell would fill memory. */
function cellsSpannedBy(xml: string): number {
  let [rows, columns] = [0, 1];
  for (const [tag] of xml.matchAll(/<([^\s<:]+:)?(c|row)\s[^<]*/g)) {
    for (const [, place = ""] of tag.matchAll(/[\s:]r\s*=\s*["']([^"']*)/g)) {
      const [, letters = "", row] = /^([A-Z]*)(\d+)$/.exec(place) ?? [];
      if (row === undefined) throw new Error("A cell has no plain address");
      if (letters.length > 2)
        throw invalid("body", "the workbook is past the limit of 702 columns");
      const column = Array.from(letters).reduce((sum, one) => sum * 26 + one.charCodeAt(0) - 64, 0);
      [rows, columns] = [Math.max(rows, Number(row)), Math.max(columns, column)];
    }
  }
  if (rows > limits.uploadRows) throw tooManyRows();
  return rows * columns;
}

/** A sheet is known by what it holds, since it may have any name. Its empty cells are dropped. */
function withBoundedSheets(files: Record<string, Uint8Array>): Record<string, Uint8Array> {
  const bounded = { ...files };
  let cells = 0;
  for (const [name, content] of Object.entries(files)) {
    const whole = strFromU8(content);
    if (!/<([^\s<:]+:)?sheetData\b/.test(whole)) continue;
    const xml = whole.replace(/<(\w+:)?(dimension|c|row)\b[^<>]*\/>/g, "");
    cells += cellsSpannedBy(xml);
    if (cells > limits.workbookCells)
      throw problem(413, "The workbook is past the limit of 5,000,000 cells.");
    bounded[name] = strToU8(xml);
  }
  return bounded;
}

/** The sheets that hold anything, in their order. */
export async function readSheets(bytes: Uint8Array): Promise<{ name: string; rows: string[][] }[]> {
  try {
    const files = withBoundedSheets(unpack(bytes));
    const sheets = await readWorkbook(Buffer.from(zipSync(files, { level: 0 })));
    // A workbook can list one sheet any number of times.
    const distinct = new Map(sheets.map((one) => [one.data, one]));
    const textOf = (cell: unknown): string =>
      typeof cell === "string" || typeof cell === "number" ? String(cell) : "";
    return [...distinct.values()]
      .map(({ sheet, data }) => ({ name: sheet, rows: data.map((row) => row.map(textOf)) }))
      .filter(({ rows }) => rows.some((row) => row.some(Boolean)));
  } catch (error) {
    if (isProblem(error)) throw error;
    throw invalid(
      "body",
      "is a zip file, but not an xlsx workbook that can be read. Save it as xlsx or CSV",
    );
  }
}
