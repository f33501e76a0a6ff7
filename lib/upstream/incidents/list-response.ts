import { z } from "zod";
import { unreadableAnswer } from "@/lib/upstream/failure";
import { integer, text, time, type Members } from "@/lib/upstream/lenient";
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
const listAnswer = z.union([
  z.object({ items: records, count: integer }),
  z
    .object({ groups: z.record(z.string(), records), count: integer })
    .transform(({ groups, count }) => ({ items: Object.values(groups).flat(), count })),
  z.object({ count: z.literal(0) }).transform(({ count }) => ({ items: [], count })),
]);

export function changedAt(raw: Members): number | null {
  return time.parse(raw.lastUpdateTime);
}

export function wasClosedBefore(raw: Members, before: number): boolean {
  const times = [changedAt(raw), time.parse(raw.timestamp)].filter((at) => at !== null);
  return (
    readStatus(text.parse(raw.status) ?? "") === "closed" &&
    times.length > 0 &&
    times.every((at) => at > 0 && at < before)
  );
}

/** An answer that is no list is a failure, and never an empty list. */
export function readListAnswer(json: unknown): WirePage {
  const answer = listAnswer.safeParse(json).data;
  if (!answer) throw unreadableAnswer("a list");
  const { items, count } = answer;
  const read = items.map((item) => readRecord(item));
  const readable = read.filter((record) => record !== undefined);
  return {
    records: readable,
    unreadable: items.length - readable.length,
    unreadableAtEnd: read.length - 1 - read.findLastIndex(Boolean),
    total: count !== null && count > items.length ? count : null,
  };
}
