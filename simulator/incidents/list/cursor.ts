import { Refusal } from "@/simulator/http/refusal";
import type { Fields, Row } from "@/simulator/incidents/records";
import { timeFields } from "@/simulator/incidents/wire";
import { isoTime } from "@/simulator/world/time";
import { compareKeys, keyReader, parseKey } from "./keys";

/** It holds the sort values and nothing else, so it cannot tell apart rows that share them. */
export function cursorAt(row: Row, fields: string[], tickMs: number): Fields {
  return Object.fromEntries(
    fields.map((field) => {
      const key = keyReader(field, tickMs)(row);
      return [field, timeFields.includes(field) ? isoTime(Number(key)) : key];
    }),
  );
}

/** Tells whether a row sorts below (negative), at, or above the cursor. */
export function parseCursor(text: string, fields: string[], tickMs: number): (row: Row) => number {
  const parts = text.split(",");
  if (parts.length < fields.length) {
    throw new Refusal(400, "startAfter needs a value for each field of sortBy.");
  }
  // The last value may hold commas of its own.
  parts.push(parts.splice(fields.length - 1).join(","));
  const comparisons = fields.map((field, index) => {
    const [read, key] = [keyReader(field, tickMs), parseKey(field, parts[index] ?? "")];
    return (row: Row) => compareKeys(read(row), key);
  });
  return (row) => comparisons.map((compare) => compare(row)).find((order) => order !== 0) ?? 0;
}
