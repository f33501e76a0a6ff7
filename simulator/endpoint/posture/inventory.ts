import { everything, type Test } from "@/simulator/endpoint/filter";
import type { Rows } from "@/simulator/endpoint/list-page";
import type { Device } from "@/simulator/endpoint/records";
import { boundary } from "@/simulator/incidents/list/collection";

export interface Holding<Item> {
  device: Device;
  item: Item;
}

/** The items of one device, and the place of its first in the whole list. */
interface Run<Item> {
  device: Device;
  items: readonly Item[];
  first: number;
}

function sliceOf<Item>(runs: Run<Item>[], start: number, end: number): Holding<Item>[] {
  const rows: Holding<Item>[] = [];
  const passed = boundary(runs, ({ first, items }) => first + items.length <= start);
  for (let index = passed; start < end; index++) {
    const run = runs[index];
    if (!run || run.first >= end) break;
    const { device, items, first } = run;
    for (const item of items.slice(Math.max(start - first, 0), end - first)) {
      rows.push({ device, item });
    }
  }
  return rows;
}

/** What each device has of a shared catalogue. A row exists only while its page is served. */
export class Inventory<Item> {
  private readonly held = new Map<Device, readonly Item[]>();
  private unfiltered: Rows<Holding<Item>> | undefined;

  of(device: Device): readonly Item[] {
    return this.held.get(device) ?? [];
  }

  set(device: Device, items: readonly Item[]): void {
    if (items.length > 0) this.held.set(device, items);
    else this.held.delete(device);
    this.unfiltered = undefined;
  }

  rows(test: Test<Holding<Item>>): Rows<Holding<Item>> {
    if (test === everything) return (this.unfiltered ??= this.index((_, items) => items));
    return this.index((device, items) => items.filter((item) => test({ device, item })));
  }

  private index(
    choose: (device: Device, items: readonly Item[]) => readonly Item[],
  ): Rows<Holding<Item>> {
    const runs: Run<Item>[] = [];
    let length = 0;
    for (const [device, all] of this.held) {
      const items = choose(device, all);
      if (items.length > 0) runs.push({ device, items, first: length });
      length += items.length;
    }
    return { length, slice: (start, end) => sliceOf(runs, start, end) };
  }
}
