import { defaultRangeExtractor, useVirtualizer } from "@tanstack/react-virtual";
import { clsx } from "clsx";
import { useRef, useState, type KeyboardEvent, type ReactNode } from "react";
import { flushSync } from "react-dom";

interface Props<Row> {
  label: string;
  rows: readonly Row[];
  /** Limits its height. */
  className?: string;
  /** Gives `tabIndex` to each of the row's controls, of which there is at least one. */
  children: (row: Row, tabIndex: number) => ReactNode;
}

/** Only the visible rows are in the page. Tab passes the list in one row, and the arrows move in it. */
export function LongList<Row>({
  label,
  rows,
  className = "max-h-73",
  children,
}: Props<Row>): ReactNode {
  const scroller = useRef<HTMLDivElement>(null);
  const [wantedStop, setStop] = useState(0);
  const last = rows.length - 1;
  const stop = Math.max(0, Math.min(wantedStop, last));
  // eslint-disable-next-line react-hooks/incompatible-library -- the React compiler is not in use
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
    flushSync(() => setStop(Math.max(0, Math.min(wanted, last))));
    scroller.current?.querySelector<HTMLElement>("[tabindex='0']")?.focus();
  }

  return (
    <div ref={scroller} className={clsx("@container overflow-y-auto", className)}>
      <ul
        aria-label={label}
        className="relative"
        style={{ height: virtualizer.getTotalSize() }}
        onKeyDown={move}
      >
        {virtualizer.getVirtualItems().map(({ index, start }) => {
          const row = rows[index];
          if (row === undefined) return null;
          return (
            <li
              key={index}
              ref={virtualizer.measureElement}
              data-index={index}
              aria-posinset={index + 1}
              aria-setsize={rows.length}
              className="absolute inset-x-0 flex min-h-9 flex-wrap items-center gap-x-2 border-t"
              style={{ top: start }}
              onFocus={() => setStop(index)}
            >
              {children(row, index === stop ? 0 : -1)}
            </li>
          );
        })}
      </ul>
    </div>
  );
}
