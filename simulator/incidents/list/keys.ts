import { Refusal } from "@/simulator/http/refusal";
import type { Row } from "@/simulator/incidents/records";
import { timeFields } from "@/simulator/incidents/wire";
import { readTime } from "@/simulator/world/time";

export type Key = string | number;

const numberFields = ["threatScore", "occurrences"];

export function asKey(value: unknown): Key {
  if (typeof value === "string" || typeof value === "number") return value;
  return typeof value === "boolean" ? String(value) : "";
}

/** Times are cut to `tickMs`, so that records which are served with one time also sort as equal. */
export function keyReader(field: string, tickMs: number): (row: Row) => Key {
  const cut = (time: number): number => Math.floor(time / tickMs) * tickMs;
  if (field === "id") return (row) => row.id;
  if (field === "lastUpdateTime") return (row) => cut(row.updatedAt);
  if (timeFields.includes(field)) return (row) => cut(row.createdAt);
  return (row) => asKey(row.members[field]);
}

/** A value from a cursor or a query, as its field holds it. */
export function parseKey(field: string, text: string): Key {
  if (timeFields.includes(field)) {
    const time = readTime(text);
    if (time === undefined) throw new Refusal(400, `"${text}" is not a time, as ${field} is.`);
    return time;
  }
  if (!numberFields.includes(field)) return text;
  if (!/^-?\d+$/.test(text)) throw new Refusal(400, `"${text}" is not a number, as ${field} is.`);
  return Number(text);
}

export function compareKeys(left: Key, right: Key): number {
  if (typeof left !== typeof right) return typeof left === "number" ? -1 : 1;
  if (left === right) return 0;
  return left < right ? -1 : 1;
}
