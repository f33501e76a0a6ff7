import type { Histogram } from "@/lib/model/lists/list-summaries";
import { counted } from "@/lib/model/text/words";
import { DAY, HOUR, MINUTE } from "@/lib/model/time/time";

export type Bucket = Histogram["buckets"][number];
export type Period = Pick<Bucket, "from" | "to">;

export function totalOf({ counts }: Bucket): number {
  return Object.values(counts).reduce((sum, count) => sum + count, 0);
}

/** Merges consecutive buckets into one. */
export function merged(buckets: readonly Bucket[]): Bucket {
  const counts: Bucket["counts"] = {};
  for (const [part, count] of buckets.flatMap((bucket) => Object.entries(bucket.counts))) {
    counts[part] = (counts[part] ?? 0) + count;
  }
  return { from: buckets[0]?.from ?? "", to: buckets.at(-1)?.to ?? "", counts };
}

const units = [
  [DAY, "day"],
  [HOUR, "hour"],
] as const;

/** The bucket size in words, to follow "per": "hour", "12 hours". */
export function stepOf({ from, to }: Period): string {
  const step = Date.parse(to) - Date.parse(from);
  const [length, unit] = units.find(([length]) => step % length === 0) ?? [MINUTE, "minute"];
  return step === length ? unit : counted(step / length, unit);
}
