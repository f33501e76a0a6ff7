import type { HostMatches } from "@/lib/model/device-deeds";
import { limits } from "@/lib/model/limits";
import { invalid } from "@/lib/model/problem";
import { cleaned, type DeviceIndex } from "./device-index";
import { headingRank, Table } from "./layout";
import { decodeText, splitCell, splitRows, tooManyRows } from "./rows";
import { readSheets } from "./workbook";

const ZIP = Buffer.from("PK\x03\x04", "latin1");
const OLD_OFFICE = Buffer.from("d0cf11e0", "hex");

async function readRows(bytes: Buffer): Promise<{ rows: string[][]; notes: string[] }> {
  const start = bytes.subarray(0, 4);
  if (start.equals(OLD_OFFICE))
    throw invalid("body", "is an old or password-protected workbook. Save it as plain xlsx or CSV");
  if (!start.equals(ZIP)) return { rows: splitRows(decodeText(bytes)), notes: [] };
  const [first, ...others] = await readSheets(bytes);
  const notes = others.map(
    ({ name }) => `The sheet "${name}" was not read, only "${first?.name ?? ""}".`,
  );
  return { rows: first?.rows ?? [], notes };
}

/** Names with spaces exist, so a cell is parted at them only if each part is a device. */
function inputsIn(cell: string, index: DeviceIndex): string[] {
  const isKnown = (input: string): boolean => index.find(input).candidates.length > 0;
  if (isKnown(cleaned(cell))) return [cleaned(cell)];
  return splitCell(cell)
    .map(cleaned)
    .flatMap((part) =>
      !isKnown(part) && part.split(/\s+/).every(isKnown) ? part.split(/\s+/) : part,
    )
    .filter((part) => /[\p{L}\d]/u.test(part));
}

/** Sorts the hosts of a list into matched, ambiguous and not found, each once. Nothing is guessed. */
export async function matchHostList(
  bytes: Uint8Array,
  index: DeviceIndex,
  chosenColumn?: number,
): Promise<HostMatches> {
  const { rows: all, notes } = await readRows(Buffer.from(bytes));
  const rows = all.filter((row) => row.some((cell) => /[\p{L}\d]/u.test(cell)));
  const table = new Table(
    rows.map((row) => row.map(cleaned)),
    index,
  );
  const { skip, headings, column } = table.layout(
    chosenColumn === undefined ? undefined : chosenColumn - 1,
  );
  const cells = rows.slice(skip).flatMap((row) => (column === null ? row : (row[column] ?? "")));
  let count = 0;
  const inputs = cells.flatMap((cell) => {
    const own = inputsIn(cell, index);
    if ((count += own.length) > limits.uploadRows) throw tooManyRows();
    return own;
  });
  const blank = column === null ? 0 : cells.filter((cell) => cleaned(cell) === "").length;
  if (blank > 0) notes.push(`Rows with nothing in the column that was read: ${blank}.`);

  const answer: HostMatches = {
    matched: [],
    ambiguous: [],
    unmatched: [],
    columns: headings,
    column: column === null ? null : column + 1,
    notes,
  };
  const seen = new Set<unknown>();
  const isFirst = (key: unknown): boolean => !seen.has(key) && Boolean(seen.add(key));
  for (const input of inputs) {
    if (!isFirst(input.toLowerCase())) continue;
    const { candidates, certain } = index.find(input);
    const [only] = candidates;
    if (certain && only) {
      if (isFirst(only)) answer.matched.push({ ...only, input });
    } else if (only) answer.ambiguous.push({ input, candidates });
    // Headings come again where two exports were joined.
    else if (skip === 0 || headingRank(input) !== 0) answer.unmatched.push(input.slice(0, 300));
  }
  if (seen.size === 0) throw invalid("body", "names no host");
  return answer;
}
