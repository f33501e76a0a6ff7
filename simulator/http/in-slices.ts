import { setImmediate as nextRound } from "node:timers/promises";

const SLICE = 500;

/** A real service does not hold up other calls while it goes through a large fleet. */
export async function mapInSlices<Row, Result>(
  rows: readonly Row[],
  convert: (row: Row) => Result,
): Promise<Result[]> {
  const results: Result[] = [];
  for (let start = 0; start < rows.length; start += SLICE) {
    if (start > 0) await nextRound();
    results.push(...rows.slice(start, start + SLICE).map((row) => convert(row)));
  }
  return results;
}
