import type { HostListPart, HostMatches } from "@/lib/model/devices/device-operations";
import { limits } from "@/lib/model/limits";
import { invalid } from "@/lib/model/problem";
import { counted } from "@/lib/model/text/words";
import { contentsOf } from "@/lib/server/core/uploads/contents";
import { splitRows, tooManyRows, type RowLimit } from "@/lib/server/core/uploads/rows";
import type { Sheet } from "@/lib/server/core/uploads/workbook";
import { cleaned, isAddress, type DeviceIndex } from "./device-index";
import { headingRank, Table } from "./layout";

const rowLimit: RowLimit = { max: limits.uploadRows, of: "rows or hosts" };

/** Text is one sheet with no name. */
async function sheetsOf(bytes: Uint8Array): Promise<Sheet[]> {
  const contents = await contentsOf(bytes, rowLimit);
  if (typeof contents !== "string") return contents;
  return [{ name: "", rows: splitRows(contents, rowLimit), hiddenRows: 0 }];
}

/** The one that was chosen, or the first that names a device: a cover sheet may come before it. */
function sheetToRead(sheets: Sheet[], index: DeviceIndex, chosen: number | undefined): Sheet {
  const namesDevice = ({ rows }: Sheet): boolean =>
    rows.some((row) => row.some((cell) => cell !== "" && index.has(cleaned(cell))));
  const [first, second] = sheets;
  if (!first) throw invalid("body", "names no host");
  if (chosen === undefined) return (second && sheets.find(namesDevice)) ?? first;
  const sheet = sheets[chosen - 1];
  if (!sheet) throw invalid("sheet", `must be at most ${sheets.length}`);
  return sheet;
}

function leftUnread(sheet: Sheet, sheets: Sheet[]): string[] {
  const notes = sheets
    .filter((other) => other !== sheet)
    .map(({ name }) => `The sheet "${name}" was not read, only "${sheet.name}".`);
  if (sheet.hiddenRows === 0) return notes;
  return [...notes, `${counted(sheet.hiddenRows, "hidden row was", "hidden rows were")} left out.`];
}

/** Names can contain spaces, so split on spaces only if every part is a device. */
function hostsIn(text: string, index: DeviceIndex, notes: Set<string>): string[] {
  if (index.has(text)) return [text];
  const words = text.split(/\s+/);
  const names = words.filter((word) => !isAddress(word));
  const hosts = names.length > 0 ? names : words;
  if (!hosts.every((host) => index.has(host))) return [text];
  // In `WS-2 10.0.0.5` the address describes WS-2, and another device may have it today.
  if (hosts.length < words.length) notes.add("An address beside a name was not read.");
  return hosts;
}

function inputsIn(cell: string, index: DeviceIndex, notes: Set<string>): string[] {
  if (index.has(cleaned(cell))) return [cleaned(cell)];
  // In a plain list, any separator splits two hosts.
  return cell
    .split(/[\t;,|\r\n]/)
    .flatMap((part) => hostsIn(cleaned(part), index, notes))
    .filter((part) => /[\p{L}\d]/u.test(part));
}

/** Sorts the hosts of a list into matched, ambiguous and not found, each once. Nothing is guessed. */
export async function matchHostList(
  bytes: Uint8Array,
  index: DeviceIndex,
  chosen: HostListPart = {},
): Promise<HostMatches> {
  const sheets = await sheetsOf(bytes);
  const sheet = sheetToRead(sheets, index, chosen.sheet);
  const notes = new Set(leftUnread(sheet, sheets));
  const rows = sheet.rows.filter((row) => row.some((cell) => /[\p{L}\d]/u.test(cell)));
  const table = new Table(
    rows.map((row) => row.map(cleaned)),
    index,
  );
  const { skip, headings, column } = table.layout(
    chosen.column === undefined ? undefined : chosen.column - 1,
  );
  const cells = rows.slice(skip).flatMap((row) => (column === null ? row : (row[column] ?? "")));
  let count = 0;
  const inputs = cells.flatMap((cell) => {
    const own = inputsIn(cell, index, notes);
    if ((count += own.length) > rowLimit.max) throw tooManyRows(rowLimit);
    return own;
  });
  const blank = column === null ? 0 : cells.filter((cell) => cleaned(cell) === "").length;
  if (blank > 0) notes.add(`Rows with nothing in the column that was read: ${blank}.`);

  const result: HostMatches = {
    matched: [],
    ambiguous: [],
    unmatched: [],
    columns: headings,
    column: column === null ? null : column + 1,
    sheets: sheets.flatMap(({ name }) => name || []),
    sheet: sheet.name ? sheets.indexOf(sheet) + 1 : null,
    notes: [...notes],
  };
  const seen = new Set<unknown>();
  const isFirst = (key: unknown): boolean => !seen.has(key) && Boolean(seen.add(key));
  for (const input of inputs) {
    if (!isFirst(input.toLowerCase())) continue;
    const { candidates, doubt } = index.find(input);
    const [only] = candidates;
    if (doubt) result.ambiguous.push({ input, candidates, doubt });
    else if (only) {
      if (isFirst(only)) result.matched.push({ ...only, input });
    }
    // Headings come again where two exports were joined.
    else if (skip === 0 || headingRank(input) !== 0) result.unmatched.push(input.slice(0, 300));
  }
  if (seen.size === 0) throw invalid("body", "names no host");
  return result;
}
