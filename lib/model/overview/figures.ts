import type { Freshness, MissingData } from "@/lib/model/lists/list";

/** A zero reads as "all clear", so it is shown only if no data is missing. */
export function figureOf(
  count: number,
  { incomplete }: Pick<Freshness, "incomplete">,
): number | null {
  return count === 0 && incomplete.length > 0 ? null : count;
}

/** Null if no part has a number. */
export function sumOf<Part>(
  parts: readonly Part[],
  read: (part: Part) => number | null,
): number | null {
  const numbers = parts.map(read).filter((value) => value !== null);
  return numbers.length === 0 ? null : numbers.reduce((sum, value) => sum + value);
}

export function distinctMissingData(all: readonly MissingData[]): MissingData[] {
  return [...new Map(all.map((one) => [`${one.account} ${one.reason}`, one])).values()];
}

/** As old as its oldest part, and missing whatever any part misses. */
export function mergedFreshness(parts: readonly Freshness[]): Freshness {
  return {
    asOf: parts.flatMap(({ asOf }) => asOf ?? []).sort()[0] ?? null,
    incomplete: distinctMissingData(parts.flatMap(({ incomplete }) => incomplete)),
  };
}
