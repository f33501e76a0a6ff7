import { strFromU8, strToU8, Unzip, UnzipInflate, zipSync } from "fflate";
import readWorkbook from "read-excel-file/node";
import { limits } from "@/lib/model/limits";
import { invalid, isProblem, problem } from "@/lib/model/problem";
import { tooManyRows, type RowLimit } from "./rows";

/** Deflate expands at most 1,032 times, so this bounds the output of one step. */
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

const LAST_COLUMN = 702;
const columnNumber = (letters: string): number =>
  Array.from(letters).reduce((sum, one) => sum * 26 + one.charCodeAt(0) - 64, 0);

/** The reader fills the whole rectangle up to the last cell, so one far-off cell would fill memory. */
function cellsSpannedBy(xml: string, limit: RowLimit): number {
  let [rows, columns] = [0, 1];
  for (const [tag] of xml.matchAll(/<([^\s<:]+:)?(c|row)\s[^<]*/g)) {
    for (const [, place = ""] of tag.matchAll(/[\s:]r\s*=\s*["']([^"']*)/g)) {
      const [, letters = "", row] = /^([A-Z]*)(\d+)$/.exec(place) ?? [];
      if (row === undefined) throw new Error("A cell has no plain address");
      if (letters.length > 2)
        throw invalid("body", "the workbook is past the limit of 702 columns");
      [rows, columns] = [Math.max(rows, Number(row)), Math.max(columns, columnNumber(letters))];
    }
  }
  if (rows > limit.max) throw tooManyRows(limit);
  return rows * columns;
}

/** The reader knows nothing of hidden rows, so each is handed to it as this one cell. */
const HIDDEN_ROW = "\uE000hidden";
const isHidden = (tag: string): boolean => /\shidden=["'](?:1|true)["']/.test(tag);

/** Removes the cells that Excel does not show, such as those in filtered-out rows. */
function visibleCells(xml: string): string {
  const hiddenColumns = new Uint8Array(LAST_COLUMN + 1);
  for (const [tag] of xml.matchAll(/<(?:\w+:)?col\s[^<>]*/g)) {
    const [min, max] = [/\smin=["'](\d+)/, /\smax=["'](\d+)/].map((at) =>
      Number(at.exec(tag)?.[1]),
    );
    if (isHidden(tag)) hiddenColumns.fill(1, min, Number(max) + 1);
  }
  let row: "shown" | "hidden" | "marked" = "shown";
  const parts = xml.split(/(?=<\/?(?:\w+:)?row[\s>]|<(?:\w+:)?c[\s>])/).map((part) => {
    const tag = part.slice(0, part.indexOf(">"));
    const [cell, prefix = ""] = /^<(\w+:)?c(?:\s|$)/.exec(tag) ?? [];
    if (cell === undefined) {
      row = /^<(?:\w+:)?row\s/.test(tag) && isHidden(tag) ? "hidden" : "shown";
      return part;
    }
    const [place = "", letters = ""] = /\sr=["']([A-Z]+)\d+["']/.exec(tag) ?? [];
    if (row === "shown") return hiddenColumns[columnNumber(letters)] ? "" : part;
    if (row === "marked") return "";
    row = "marked";
    return `<${prefix}c${place} t="str"><${prefix}v>${HIDDEN_ROW}</${prefix}v></${prefix}c>`;
  });
  return parts.join("");
}

/** A sheet is known by what it holds, since it may have any name. Its empty cells are dropped. */
function withBoundedSheets(
  files: Record<string, Uint8Array>,
  limit: RowLimit,
): Record<string, Uint8Array> {
  const bounded = { ...files };
  let cells = 0;
  for (const [name, content] of Object.entries(files)) {
    const whole = strFromU8(content);
    if (!/<([^\s<:]+:)?sheetData\b/.test(whole)) continue;
    const xml = whole.replace(/<(\w+:)?(dimension|c|row)\b[^<>]*\/>/g, "");
    cells += cellsSpannedBy(xml, limit);
    if (cells > limits.workbookCells)
      throw problem(413, "The workbook is past the limit of 5,000,000 cells.");
    bounded[name] = strToU8(visibleCells(xml));
  }
  return bounded;
}

function withoutHiddenSheets(files: Record<string, Uint8Array>): Record<string, Uint8Array> {
  const book = files["xl/workbook.xml"];
  if (!book) return files;
  const xml = strFromU8(book).replace(/<(\w+:)?sheet\s[^<]*(?:<\/(\w+:)?sheet>)?/g, (tag) =>
    /\sstate=["'](?:hidden|veryHidden)["']/.test(tag) ? "" : tag,
  );
  return { ...files, "xl/workbook.xml": strToU8(xml) };
}

export interface Sheet {
  name: string;
  rows: string[][];
  hiddenRows: number;
}

/** The visible sheets that hold anything, in their order. */
export async function readSheets(bytes: Uint8Array, limit: RowLimit): Promise<Sheet[]> {
  try {
    const parts = unpack(bytes);
    if ("word/document.xml" in parts)
      throw invalid(
        "body",
        "is a Word document, which cannot be read. Copy its text and paste that",
      );
    const files = withoutHiddenSheets(withBoundedSheets(parts, limit));
    const sheets = await readWorkbook(Buffer.from(zipSync(files, { level: 0 })));
    // A workbook can list one sheet any number of times.
    const distinct = new Map(sheets.map((one) => [one.data, one]));
    const textOf = (cell: unknown): string =>
      typeof cell === "string" || typeof cell === "number" ? String(cell) : "";
    return [...distinct.values()]
      .map(({ sheet, data }) => {
        const rows = data.filter((row) => !row.includes(HIDDEN_ROW)).map((row) => row.map(textOf));
        return { name: sheet, rows, hiddenRows: data.length - rows.length };
      })
      .filter(({ rows }) => rows.some((row) => row.some(Boolean)));
  } catch (error) {
    if (isProblem(error)) throw error;
    throw invalid(
      "body",
      "is a zip file, but not an xlsx workbook that can be read. Save it as xlsx or CSV",
    );
  }
}
