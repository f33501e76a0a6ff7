import { defaultRangeExtractor, useVirtualizer, type VirtualItem } from "@tanstack/react-virtual";
import { useEffect, useEffectEvent, type RefObject } from "react";
import type { StableRow } from "@/lib/client/stable-list";
import type { RowRange } from "@/lib/client/use-list";
import type { Reveal } from "./use-row-cursor";

/** Of the header too. */
export const rowHeight = 36;

export function focusTabStop(grid: HTMLElement | null): void {
  grid?.querySelector<HTMLElement>("[role=row][tabindex='0']")?.focus({ preventScroll: true });
}

interface Options {
  scroller: RefObject<HTMLElement | null>;
  rows: StableRow<unknown>[];
  /** A row that stays in the page when scrolled away, so that it keeps the focus. */
  pinned: number;
  reveal: Reveal | null;
  onRangeChange: (range: RowRange) => void;
}

/** The few rows that are in the page, and where each one goes. */
export function useRowWindow({
  scroller,
  rows,
  pinned,
  reveal,
  onRangeChange,
}: Options): VirtualItem[] {
  // oxlint-disable-next-line react/incompatible-library -- the React compiler is not in use
  const virtualizer = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => rowHeight,
    overscan: 8,
    paddingStart: rowHeight,
    scrollPaddingStart: rowHeight,
    rangeExtractor: (range) =>
      [...new Set([...defaultRangeExtractor(range), pinned])].sort((one, other) => one - other),
  });
  const items = virtualizer.getVirtualItems();

  const { startIndex = 0, endIndex = -1 } = virtualizer.range ?? {};
  useEffect(() => {
    onRangeChange({ start: startIndex, end: endIndex + 1 });
  }, [onRangeChange, startIndex, endIndex]);

  const show = useEffectEvent(({ key, focus }: Reveal) => {
    const index = rows.findIndex((row) => row.key === key);
    // Scrolling lays the page out, even when the row is in view already.
    const isInView = index > startIndex + 1 && index < endIndex - 2;
    if (index !== -1 && !isInView) virtualizer.scrollToIndex(index);
    if (focus) focusTabStop(scroller.current);
  });
  useEffect(() => {
    if (reveal) show(reveal);
  }, [reveal]);

  return items;
}
