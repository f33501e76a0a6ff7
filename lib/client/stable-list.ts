// A list whose rows keep their positions on screen, whatever the server returns later.
import { keyOf, type Freshness, type ListPage } from "@/lib/model/lists/list";

export interface Identified {
  account: string | null;
  id: string;
}

export interface StableRow<Item> {
  key: string;
  item: Item;
  /** It no longer matches the search, and stays until the person refreshes. */
  departed: boolean;
  /** The `readAt` at which this row was last known to be right. */
  checkedAt: number;
}

export interface StableList<Item> extends Freshness {
  rows: StableRow<Item>[];
  nextCursor: string | null;
  total: number;
  /** When the first page was last read. */
  readAt: number;
  /** How many rows are expected after the last loaded one. */
  unloaded: number;
  /** How many rows of the first page are known to be new. */
  seenWaiting: number;
  /** It was loaded during the first sync, and may have only the rows that had arrived by then. */
  isEarly: boolean;
}

/** The result of re-reading some rows. A row in neither array no longer exists. */
export interface Recheck<Item> {
  keys: string[];
  matching: Item[];
  others: Item[];
}

/** Splits at the first slash: a record's id may contain one, but an account's cannot. */
export function fromKey(key: string): { account: string; id: string } {
  const [account = "", ...id] = key.split("/");
  return { account, id: id.join("/") };
}

function byKey<Item extends Identified>(items: Item[]): Map<string, Item> {
  return new Map(items.map((item) => [keyOf(item), item]));
}

function rowsOf<Item extends Identified>(items: Item[], checkedAt: number): StableRow<Item>[] {
  return Array.from(byKey(items), ([key, item]) => ({ key, item, departed: false, checkedAt }));
}

export function toStableList<Item extends Identified>(
  { items, total, nextCursor, asOf, incomplete }: ListPage<Item>,
  readAt: number,
): StableList<Item> {
  const rows = rowsOf(items, readAt);
  const unloaded = nextCursor === null ? 0 : total - rows.length;
  const isEarly = incomplete.some(({ firstRead }) => firstRead);
  return { rows, nextCursor, total, asOf, incomplete, readAt, unloaded, seenWaiting: 0, isEarly };
}

/** Merges a fresh first page: known rows update in place, and new ones wait for a refresh. */
export function withFirstPage<Item extends Identified>(
  list: StableList<Item>,
  page: ListPage<Item>,
  readAt: number,
): StableList<Item> {
  if (list.rows.length === 0) return toStableList(page, readAt);
  const fresh = byKey(page.items);
  const rows = list.rows.map((row) => {
    const item = fresh.get(row.key);
    return item ? { ...row, item, departed: false, checkedAt: readAt } : row;
  });
  const known = new Set(rows.map(({ key }) => key));
  const isKnown = Array.from(fresh.keys(), (key) => known.has(key));
  // An unknown row below the last known one may not be new: it could have moved up from an unloaded
  // page.
  const certain =
    list.nextCursor === null ? isKnown : isKnown.slice(0, isKnown.lastIndexOf(true) + 1);
  const seenWaiting = certain.filter((is) => !is).length;
  const { total, asOf, incomplete } = page;
  return { ...list, rows, total, asOf, incomplete, readAt, seenWaiting };
}

export function withNextPage<Item extends Identified>(
  list: StableList<Item>,
  { items, nextCursor }: ListPage<Item>,
): StableList<Item> {
  const known = new Set(list.rows.map(({ key }) => key));
  const added = rowsOf(items, list.readAt).filter(({ key }) => !known.has(key));
  const unloaded = nextCursor === null ? 0 : Math.max(0, list.unloaded - added.length);
  return { ...list, rows: [...list.rows, ...added], nextCursor, unloaded };
}

export function withRecheck<Item extends Identified>(
  list: StableList<Item>,
  { keys, matching, others }: Recheck<Item>,
): StableList<Item> {
  const asked = new Set(keys);
  const stillMatching = byKey(matching);
  const current = byKey([...matching, ...others]);
  const rows = list.rows.map((row) => {
    const { key } = row;
    if (!asked.has(key)) return row;
    const item = current.get(key) ?? row.item;
    return { key, item, departed: !stillMatching.has(key), checkedAt: list.readAt };
  });
  return { ...list, rows };
}

/** How many rows a refresh would add. Those far down are known only from the total. */
export function waitingCount({ rows, total, unloaded, seenWaiting }: StableList<unknown>): number {
  const staying = rows.filter(({ departed }) => !departed).length;
  return Math.max(seenWaiting, total - staying - unloaded);
}

/** The place in `after` of the first row that was waiting in `before`, or -1. */
export function firstArrival(before: StableList<unknown>, after: StableList<unknown>): number {
  const known = new Set(before.rows.map(({ key }) => key));
  const first = after.rows.findIndex(({ key }) => !known.has(key));
  const lastKnown = after.rows.findLastIndex(({ key }) => known.has(key));
  const onlyLoadedNow = before.nextCursor !== null && lastKnown !== -1 && first > lastKnown;
  return onlyLoadedNow ? -1 : first;
}

/** The row that takes the place of one that left: the next that stayed, or else the one before. */
export function nextRowKey(
  key: string,
  before: StableRow<unknown>[],
  after: StableRow<unknown>[],
): string | null {
  const place = before.findIndex((row) => row.key === key);
  if (!before[place]?.departed) return null;
  const stayed = new Set(after.map((row) => row.key));
  const byNearness = [...before.slice(place), ...before.slice(0, place).reverse()];
  return byNearness.find((row) => stayed.has(row.key))?.key ?? null;
}
