import type { StableRow } from "@/lib/client/stable-list";
import { coversRows, withAllRows, withRow } from "./selection";
import type { Selection } from "./use-selection";

/** What a grid's checkboxes show and do. */
export interface RowTicks {
  has: (key: string) => boolean;
  toggle: (key: string, isRange: boolean) => void;
  /** The checkbox in the header, if there is one. */
  all?: { checked: boolean | "mixed"; toggle: () => void };
}

function revisionOf(item: unknown): number | undefined {
  const revision = typeof item === "object" && item !== null && "revision" in item && item.revision;
  return typeof revision === "number" ? revision : undefined;
}

export function rowTicks(
  { ticks, change, clear }: Selection,
  rows: StableRow<unknown>[],
  isLocked: boolean,
): RowTicks {
  const edit: Selection["change"] = (next) => {
    if (!isLocked) change(next, new Map(rows.map(({ key, item }) => [key, revisionOf(item)])));
  };
  const isWhole = coversRows(ticks, rows);
  return {
    has: (key) => ticks.keys.has(key),
    toggle: (key, isRange) => edit((current) => withRow(current, rows, key, isRange)),
    all: {
      checked: isWhole || (ticks.keys.size > 0 && "mixed"),
      toggle: isWhole ? clear : () => edit((current) => withAllRows(current, rows)),
    },
  };
}
