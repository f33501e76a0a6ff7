// What is ticked in a list. It is always explicit keys, so that nothing joins it unseen.
import type { StableRow } from "@/lib/client/stable-list";
import { limits } from "@/lib/model/limits";
import type { MissingData } from "@/lib/model/lists/list";
import { formatCount } from "@/lib/model/text/words";

export interface Ticks {
  keys: ReadonlySet<string>;
  /** The keys that each ticked group held when it was ticked. */
  groups: ReadonlyMap<string, readonly string[]>;
  /** The row that a range starts from. */
  anchor: string | null;
}

type Row = Pick<StableRow<unknown>, "key" | "departed">;

export function ticksOf(keys: Iterable<string>): Ticks {
  return { keys: new Set(keys), groups: new Map(), anchor: null };
}

/** Toggles a row. A range also sets the rows back to the anchor, except departed ones. */
export function withRow(ticks: Ticks, rows: readonly Row[], key: string, isRange: boolean): Ticks {
  const place = rows.findIndex((row) => row.key === key);
  const anchor = isRange ? rows.findIndex((row) => row.key === ticks.anchor) : -1;
  const span =
    anchor === -1 ? [] : rows.slice(Math.min(place, anchor), Math.max(place, anchor) + 1);
  const keys = new Set(ticks.keys);
  if (keys.delete(key)) {
    for (const row of span) keys.delete(row.key);
  } else {
    keys.add(key);
    for (const row of span) if (!row.departed) keys.add(row.key);
  }
  return { ...ticks, keys, anchor: key };
}

/** Ticks a group, or with null unticks it. A record in two groups stays while either is ticked. */
export function withGroup(ticks: Ticks, group: string, keys: readonly string[] | null): Ticks {
  const groups = new Map(ticks.groups);
  if (keys) groups.set(group, keys);
  else groups.delete(group);
  return { ...ticksOf([...groups.values()].flat()), groups };
}

export function withAllRows(ticks: Ticks, rows: readonly Row[]): Ticks {
  return ticksOf([...ticks.keys, ...rows.filter((row) => !row.departed).map((row) => row.key)]);
}

export function coversRows({ keys }: Pick<Ticks, "keys">, rows: readonly Row[]): boolean {
  return keys.size > 0 && rows.every(({ key, departed }) => departed || keys.has(key));
}

export type Revisions = ReadonlyMap<string, number | undefined>;

/** A record keeps the revision at which it was ticked, however it changes while it stays so. */
export function revisionsOf(
  { keys }: Ticks,
  earlier: Revisions,
  revisionOf: (key: string) => number | undefined,
): Revisions {
  return new Map(Array.from(keys, (key) => [key, earlier.get(key) ?? revisionOf(key)]));
}

/** Why so many cannot be acted on at once, if they cannot. */
export function excessOf(count: number): string | null {
  if (count <= limits.operationTargets) return null;
  const limit = formatCount(limits.operationTargets);
  return `That is ${formatCount(count)}, and one change takes at most ${limit}. Narrow the search.`;
}

/** How the keys that were frozen differ from what the person was `shown`. */
export function surprisesIn(
  { total, incomplete }: { total: number; incomplete: MissingData[] },
  shown: number | undefined,
): string[] {
  const surprises = [];
  if (shown !== undefined && shown !== total) {
    surprises.push(`${formatCount(total)} matched when you selected, not ${formatCount(shown)}.`);
  } else if (total === 0) {
    surprises.push("Nothing matched, so nothing is selected.");
  }
  if (incomplete.length > 0) {
    surprises.push("The list may be incomplete, so some that match may not be selected.");
  }
  return surprises;
}
