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
function boundedSheet(sheet: Uint8Array): Uint8Array {
  const xml = strFromU8(sheet).replace(/<(\w+:)?(dimension|c|row)\b[^>]*\/>/g, "");
  let [rows, columnLetters] = [0, 1];
  for (const [, letters = "", row] of xml.matchAll(/\br=["']([A-Z]*)(\d+)["']/g)) {
    rows = Math.max(rows, Number(row));
    columnLetters = Math.max(columnLetters, letters.length);
  }
  if (rows > limits.uploadRows) throw tooManyRows();
  if (columnLetters > 2) throw invalid("body", "the workbook is past the limit of 702 columns");
  return strToU8(xml);
}

/** The sheets that hold anything, in their order. */
export async function readSheets(bytes: Uint8Array): Promise<{ name: string; rows: string[][] }[]> {
  try {
    const files = Object.entries(unpack(bytes)).map(
      ([name, content]) =>
        [name, /worksheets\/[^/]+\.xml$/.test(name) ? boundedSheet(content) : content] as const,
    );
    const sheets = await readWorkbook(
      Buffer.from(zipSync(Object.fromEntries(files), { level: 0 })),
    );
    const textOf = (cell: unknown): string =>
      typeof cell === "string" || typeof cell === "number" ? String(cell) : "";
    return sheets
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
