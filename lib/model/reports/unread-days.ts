// Which days of a report were not read, in a customer's words.
import { counted, inOneList } from "@/lib/model/text/words";
import { formatDay } from "@/lib/model/time/time-format";
import type { Snapshot } from "./figures";
import { addDays } from "./period";

const MAX_RUNS = 6;

/** "3 to 5 Nov 2026 and 9 Nov 2026". The days are in order. */
export function daysInWords(days: readonly string[]): string {
  const runs: { first: string; last: string }[] = [];
  for (const day of days) {
    const run = runs.at(-1);
    if (run && addDays(run.last, 1) === day) run.last = day;
    else runs.push({ first: day, last: day });
  }
  const named = runs.slice(0, MAX_RUNS);
  const words = named.map(({ first, last }) => {
    if (first === last) return formatDay(last);
    const isOneMonth = first.slice(0, 7) === last.slice(0, 7);
    return `${isOneMonth ? Number(first.slice(8)) : formatDay(first)} to ${formatDay(last)}`;
  });
  const more = days.filter((day) => day > (named.at(-1)?.last ?? "")).length;
  return inOneList(more > 0 ? [...words, counted(more, "later day")] : words);
}

const parts = {
  protected: "protection",
  encrypted: "encryption",
  risk: "risk",
  patches: "patches",
  licences: "licences",
} as const;

/** One sentence for the parts that lack the same days. */
export function holesInWords(days: readonly Snapshot[]): string[] {
  const byDays = new Map<string, string[]>();
  for (const part of ["protected", "encrypted", "risk", "patches", "licences"] as const) {
    const holes = days.filter((one) => one[part] === null).map(({ day }) => day);
    if (holes.length === 0) continue;
    const when = holes.length === days.length ? "any day of this period" : daysInWords(holes);
    byDays.set(when, [...(byDays.get(when) ?? []), parts[part]]);
  }
  return Array.from(
    byDays,
    ([when, names]) => `There is no record of ${inOneList(names)} for ${when}.`,
  );
}
