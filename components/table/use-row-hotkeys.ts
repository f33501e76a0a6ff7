import { useHotkeys } from "@/components/ui/use-hotkeys";
import type { RowTicks } from "./row-ticks";
import type { RowCursor } from "./use-row-cursor";

interface Rows {
  cursor: RowCursor;
  ticks: RowTicks | undefined;
  showNew: () => void;
}

/** The keys of every grid, for as long as it is on screen. */
export function useRowHotkeys({ cursor, ticks, showNew }: Rows, isShown: boolean): void {
  const { key, index, moveTo } = cursor;
  function tick(isRange: boolean): void {
    if (key !== null && index !== -1) ticks?.toggle(key, isRange);
  }
  const hotkeys = {
    j: () => moveTo(index + 1),
    k: () => moveTo(index - 1),
    x: () => tick(false),
    X: () => tick(true),
    n: showNew,
  };
  useHotkeys(isShown ? hotkeys : {});
}
