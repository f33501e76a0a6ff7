import { defaultRangeExtractor, useVirtualizer } from "@tanstack/react-virtual";
import { useRef, useState, type ComponentProps, type KeyboardEvent, type RefObject } from "react";
import { flushSync } from "react-dom";

interface VirtualRows<Row> {
  scroller: RefObject<HTMLDivElement | null>;
  listProps: ComponentProps<"ul">;
  shown: { row: Row; index: number; tabIndex: number; itemProps: ComponentProps<"li"> }[];
}

/**
 * Only the visible rows are in the page. Tab passes the list in one row, and the arrows move in it,
 * to the first `control` that has the row's `tabIndex`.
 */
export function useVirtualRows<Row>(rows: readonly Row[], control: string = ""): VirtualRows<Row> {
  const scroller = useRef<HTMLDivElement>(null);
  const [wantedStop, setStop] = useState(0);
  const last = rows.length - 1;
  const within = (index: number): number => Math.max(0, Math.min(index, last));
  const stop = within(wantedStop);
  // oxlint-disable-next-line react/incompatible-library -- the React compiler is not in use
  const virtualizer = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => 36,
    overscan: 8,
    rangeExtractor: (range) =>
      [...new Set([...defaultRangeExtractor(range), stop])].sort((one, other) => one - other),
  });

  function move(event: KeyboardEvent): void {
    const wanted = { ArrowUp: stop - 1, ArrowDown: stop + 1, Home: 0, End: last }[event.key];
    if (wanted === undefined) return;
    event.preventDefault();
    flushSync(() => setStop(within(wanted)));
    scroller.current?.querySelector<HTMLElement>(`${control}[tabindex='0']`)?.focus();
  }

  return {
    scroller,
    listProps: {
      className: "relative",
      style: { height: virtualizer.getTotalSize() },
      onKeyDown: move,
    },
    shown: virtualizer.getVirtualItems().flatMap(({ index, start }) => {
      const row = rows[index];
      if (row === undefined) return [];
      const itemProps = {
        ref: virtualizer.measureElement,
        "data-index": index,
        "aria-posinset": index + 1,
        "aria-setsize": rows.length,
        style: { top: start },
        onFocus: () => setStop(index),
      };
      return { row, index, tabIndex: index === stop ? 0 : -1, itemProps };
    }),
  };
}
