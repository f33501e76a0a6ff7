import type { Row } from "@/simulator/incidents/records";
import { compareKeys, keyReader } from "./keys";

interface Order<Item> {
  rows: Item[];
  /** Added, changed or removed since `rows` was last sorted. */
  moved: Set<Item>;
}

const ordersKept = 8;

/** The number of leading rows for which `isBefore` holds. */
export function boundary<Item>(rows: readonly Item[], isBefore: (row: Item) => boolean): number {
  let [low, high] = [0, rows.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    const row = rows[middle];
    if (row !== undefined && isBefore(row)) low = middle + 1;
    else high = middle;
  }
  return low;
}

function comparison(fields: string[], tickMs: number): (left: Row, right: Row) => number {
  const readers = [...fields, "id"].map((field) => keyReader(field, tickMs));
  return (left, right) => {
    for (const read of readers) {
      const order = compareKeys(read(left), read(right));
      if (order !== 0) return order;
    }
    return 0;
  };
}

/** Rows by id, with the orders that were last asked for. */
export class Collection<Item extends Row> {
  private readonly byId: Map<string, Item>;
  private readonly orders = new Map<string, Order<Item>>();

  constructor(rows: Item[] = []) {
    this.byId = new Map(rows.map((row) => [row.id, row]));
  }

  get(id: string): Item | undefined {
    return this.byId.get(id);
  }

  all(): Item[] {
    return [...this.byId.values()];
  }

  /** Adds a row, or notes that it has changed. */
  put(row: Item): void {
    this.byId.set(row.id, row);
    for (const order of this.orders.values()) order.moved.add(row);
  }

  remove(row: Item): void {
    this.byId.delete(row.id);
    for (const order of this.orders.values()) order.moved.add(row);
  }

  /** Ascending, with ties in the order of their ids. */
  sorted(fields: string[], tickMs: number): readonly Item[] {
    const name = [tickMs, ...fields].join();
    const order = this.orders.get(name) ?? { rows: [], moved: new Set(this.byId.values()) };
    if (order.moved.size > 0) this.repair(order, comparison(fields, tickMs));

    this.orders.delete(name);
    this.orders.set(name, order);
    const [leastRecent] = this.orders.keys();
    if (leastRecent && this.orders.size > ordersKept) this.orders.delete(leastRecent);
    return order.rows;
  }

  /** Merges the moved rows back in, without comparing the others again. */
  private repair(order: Order<Item>, compare: (left: Row, right: Row) => number): void {
    const kept = order.rows.filter((row) => !order.moved.has(row));
    const arriving = [...order.moved].filter((row) => this.byId.get(row.id) === row).sort(compare);
    const rows: Item[] = [];
    let from = 0;
    for (const row of arriving) {
      const to = boundary(kept, (other) => compare(other, row) < 0);
      for (const other of kept.slice(from, to)) rows.push(other);
      rows.push(row);
      from = to;
    }
    order.rows = rows.concat(kept.slice(from));
    order.moved.clear();
  }
}

export type Sortable<Item extends Row> = Pick<Collection<Item>, "sorted">;

/** Several accounts' rows as one list. They may share ids, so no one collection could hold them. */
export function merged<Item extends Row>(parts: Collection<Item>[]): Sortable<Item> {
  return {
    sorted: (fields, tickMs) =>
      parts.flatMap((part) => part.sorted(fields, tickMs)).sort(comparison(fields, tickMs)),
  };
}
