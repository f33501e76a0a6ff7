import { z } from "zod";
import { unreadableResponse } from "@/lib/upstream/failure";
import { integer, text, time, type Fields } from "@/lib/upstream/lenient";
import { readRecord, type WireRecord } from "@/lib/upstream/pages";
import { readStatus } from "./statuses";

export interface WirePage {
  records: WireRecord[];
  unreadable: number;
  /** How many of those come after the last readable record. */
  unreadableAtEnd: number;
  /** How many there are in all. Null if `count` could as well be the size of this page. */
  total: number | null;
}

const records = z.array(z.unknown());
const listResponse = z.union([
  z.object({ items: records, count: integer }),
  z
    .object({ groups: z.record(z.string(), records), count: integer })
    .transform(({ groups, count }) => ({ items: Object.values(groups).flat(), count })),
  z.object({ count: z.literal(0) }).transform(({ count }) => ({ items: [], count })),
]);

export function changedAt(raw: Fields): number | null {
  return time.parse(raw.lastUpdateTime);
}

export function wasClosedBefore(raw: Fields, before: number): boolean {
  const times = [changedAt(raw), time.parse(raw.timestamp)].filter((at) => at !== null);
  return (
    readStatus(text.parse(raw.status) ?? "") === "closed" &&
    times.length > 0 &&
    times.every((at) => at > 0 && at < before)
  );
}

/** A response that is no list is a failure, and never an empty list. */
export function readListResponse(json: unknown): WirePage {
  const response = listResponse.safeParse(json).data;
  if (!response) throw unreadableResponse("a list");
  const { items, count } = response;
  const read = items.map((item) => readRecord(item));
  const readable = read.filter((record) => record !== undefined);
  return {
    records: readable,
    unreadable: items.length - readable.length,
    unreadableAtEnd: read.length - 1 - read.findLastIndex(Boolean),
    total: count !== null && count > items.length ? count : null,
  };
}
