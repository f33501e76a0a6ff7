// Tells a plain list from a table, and finds the table's identifying column.
import { invalid } from "@/lib/model/problem";
import { fold } from "@/lib/model/search/fold";
import type { DeviceIndex, Lookup } from "./device-index";

export interface Layout {
  /** How many rows at the top are a title and headings. */
  skip: number;
  headings: string[];
  /** Counted from 0; null for a plain list, in which every cell counts. */
  column: number | null;
}

const HEADINGS_WITHIN = 20;
const things =
  "host|computer|device|machine|endpoint|asset|workstation|server|pc|rechner|gerate?|equipo|ordinateur|poste";

/**
 * Best first. A `vague` heading could also be for people or tickets, so its column must match a
 * device.
 */
const headingRanks = [
  { pattern: new RegExp(`^((${things})s?(names?)?|dns(host)?name|fqdn|netbiosname)$`) },
  { pattern: /^(device|endpoint)id$/ },
  { pattern: new RegExp(`^(name|id|.*(${things})(name)?)$`), vague: true },
  { pattern: /^mac(address(es)?|adresse)?$/ },
  { pattern: /^ip(v[46])?(address(es)?|adresse)?$/ },
];

export function headingRank(cell: string): number {
  const word = fold(cell).replace(/[^a-z\d]/g, "");
  return headingRanks.findIndex(({ pattern }) => pattern.test(word));
}

const letterOf = (index: number): string =>
  (index >= 26 ? letterOf(Math.floor(index / 26) - 1) : "") +
  String.fromCharCode(65 + (index % 26));
const filled = (row: string[]): number => row.filter(Boolean).length;

export class Table {
  private readonly lookups = new Map<string, Lookup>();

  constructor(
    private readonly rows: string[][],
    private readonly index: DeviceIndex,
  ) {}

  /** `chosen` is the person's own choice of column. */
  layout(chosen: number | undefined): Layout {
    const found = this.byHeading() ?? this.byContent();
    const width = this.rows.slice(found.skip).reduce((max, row) => Math.max(max, row.length), 0);
    const named = this.rows[found.skip - 1] ?? [];
    const headings = Array.from(
      { length: Math.min(Math.max(width, named.length), 100) },
      (_, at) => named[at] || `Column ${letterOf(at)}`,
    );
    if (chosen !== undefined) {
      if (chosen >= headings.length) throw invalid("column", `must be at most ${headings.length}`);
      return { skip: found.skip, headings, column: chosen };
    }
    const [column, ...rivals] = found.columns;
    if (column === undefined) return { skip: found.skip, headings: [], column: null };
    if (rivals.some((rival) => this.disagree(found.skip, column, rival))) {
      const choices = found.columns
        .map((at) => `${at + 1} (${String(headings[at]).slice(0, 40)})`)
        .join(" or ");
      throw invalid("column", `several columns name devices. Choose column ${choices}`);
    }
    return { skip: found.skip, headings, column };
  }

  private find(cell: string = ""): Lookup {
    const lookup = this.lookups.get(cell) ?? this.index.find(cell);
    this.lookups.set(cell, lookup);
    return lookup;
  }

  private matchesIn(skip: number, column: number): Lookup[] {
    return this.rows
      .slice(skip)
      .map((row) => this.find(row[column]))
      .filter(({ candidates }) => candidates.length > 0);
  }

  private namesNoDevice(row: string[]): boolean {
    return row.every((cell) => this.find(cell).candidates.length === 0);
  }

  private disagree(skip: number, a: number, b: number): boolean {
    return this.rows.slice(skip).some((row) => {
      const [first, second] = [this.find(row[a]).candidates, this.find(row[b]).candidates];
      return second.length > 0 && !second.some((device) => first.includes(device));
    });
  }

  private byHeading(): { skip: number; columns: number[] } | undefined {
    const headings = this.rows.slice(0, HEADINGS_WITHIN).flatMap((row, at) => {
      if (!this.namesNoDevice(row)) return [];
      const cells = row.slice(0, 100).map((cell, column) => ({
        skip: at + 1,
        column,
        rank: headingRank(cell),
        alone: filled(row) === 1,
      }));
      return cells.filter(
        ({ rank, skip, column }) =>
          rank >= 0 && (!headingRanks[rank]?.vague || this.matchesIn(skip, column).length > 0),
      );
    });
    // A title such as "Devices" stands alone above the real headings.
    const [best] = headings.sort(
      (a, b) => Number(a.alone) - Number(b.alone) || a.rank - b.rank || a.skip - b.skip,
    );
    if (!best) return undefined;
    const { skip, rank, alone } = best;
    // A lone heading says nothing about the rows below it, and devices above it are data, not a
    // title.
    if (alone) {
      const titles = headings.filter((one) =>
        this.rows.slice(0, one.skip).every((row) => this.namesNoDevice(row)),
      );
      return this.byContent(Math.max(0, ...titles.map((one) => one.skip)));
    }
    return {
      skip,
      columns: headings
        .filter((one) => one.skip === skip && one.rank === rank)
        .map(({ column }) => column),
    };
  }

  private byContent(from: number = 0): { skip: number; columns: number[] } {
    const list = { skip: from, columns: [] };
    const top = this.rows.findIndex((row, at) => at >= from && filled(row) > 1);
    const [first = [], ...rest] = top < 0 ? [] : this.rows.slice(top);
    const isTable =
      rest.some((row) => filled(row) > 1) &&
      rest.filter((row) => row.length !== first.length).length <= 0.2 * (rest.length + 1) &&
      this.rows.slice(from, top).every((row) => this.namesNoDevice(row));
    if (!isTable) return list;

    const columns = first.slice(0, 100).flatMap((_, column) => {
      const matches = this.matchesIn(top, column);
      const isFull = matches.length * 2 > rest.length;
      const hasNames = matches.some(({ kind }) => kind === "name" || kind === "id");
      return matches.length > 0 ? { column, isFull, hasNames, kind: matches[0]?.kind } : [];
    });
    // An address may have moved to another device since, so prefer a column of names.
    const named = columns.filter(({ isFull, hasNames }) => isFull && hasNames);
    const rivals = named.length > 0 ? named : columns;
    const places = rivals.map(({ column }) => column);
    if (places.length > 1 && this.namesNoDevice(first)) return { skip: top + 1, columns: places };
    // Different hosts side by side, with no headings, are a list that was wrapped.
    const isWrapped =
      (named.length > 0 || new Set(rivals.map(({ kind }) => kind)).size === 1) &&
      places.slice(1).some((place) => this.disagree(from, places[0] ?? 0, place));
    return isWrapped ? list : { skip: from, columns: places };
  }
}
