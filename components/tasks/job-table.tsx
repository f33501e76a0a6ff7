import { useVirtualizer } from "@tanstack/react-virtual";
import { clsx } from "clsx";
import { useEffect, useRef, type ReactNode } from "react";
import type { GridColumn } from "@/components/table/grid-definition";
import { rowHeight } from "@/components/table/use-row-window";
import { useWidth } from "@/components/ui/use-width";

export type JobColumn<Item> = Omit<GridColumn<Item>, "sort" | "reversed" | "shownFrom"> & {
  shownFrom?: number;
  /** Its text goes on to more lines, where other columns cut theirs short. */
  wraps?: boolean;
};

interface Props<Item> {
  label: string;
  columns: JobColumn<Item>[];
  items: Item[];
  /** Shown in the header of the column that grows. */
  headerNote?: ReactNode;
  /** Given while there are more rows to ask for. */
  onNearEnd?: () => void;
}

/** Unlike the grid's, these rows open no panel, so each grows to hold all that it has to say. */
export function JobTable<Item>({
  label,
  columns,
  items,
  headerNote,
  onNearEnd,
}: Props<Item>): ReactNode {
  const scroller = useRef<HTMLDivElement>(null);
  const width = useWidth(scroller);
  const shown = columns.filter(({ shownFrom = 0 }) => width >= shownFrom);
  const gridTemplateColumns = shown
    .map(({ width, grows }) =>
      // On a phone the columns share what there is.
      grows ? `minmax(min(${width}px,40%),1fr)` : `minmax(0,${width}px)`,
    )
    .join(" ");

  // oxlint-disable-next-line react/incompatible-library -- the React compiler is not in use
  const virtualizer = useVirtualizer({
    count: items.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => rowHeight,
    overscan: 8,
    paddingStart: rowHeight,
    useFlushSync: false,
  });
  const rows = virtualizer.getVirtualItems();
  const isNearEnd = rows.at(-1)?.index === items.length - 1;
  useEffect(() => {
    if (isNearEnd) onNearEnd?.();
  }, [isNearEnd, onNearEnd]);

  return (
    <div
      ref={scroller}
      role="table"
      aria-label={label}
      aria-rowcount={onNearEnd ? -1 : items.length + 1}
      tabIndex={0}
      className="min-h-0 flex-1 overflow-auto -outline-offset-2 [overflow-anchor:none]"
    >
      <div role="rowgroup" className="relative" style={{ height: virtualizer.getTotalSize() }}>
        <div
          role="row"
          aria-rowindex={1}
          style={{ gridTemplateColumns }}
          className="sticky top-0 z-10 grid h-9 items-center border-b bg-page px-3.5 text-small font-medium text-muted"
        >
          {shown.map(({ label, grows }) => (
            <div
              key={label}
              role="columnheader"
              className="flex items-center gap-3 px-1.5 whitespace-nowrap"
            >
              {label}
              {grows && headerNote}
            </div>
          ))}
        </div>
        {rows.map(({ index, start }) => {
          const item = items[index];
          return (
            item && (
              <div
                key={index}
                ref={virtualizer.measureElement}
                data-index={index}
                role="row"
                aria-rowindex={index + 2}
                style={{ gridTemplateColumns, top: start }}
                className="absolute inset-x-0 grid min-h-9 items-baseline border-b px-3.5"
              >
                {shown.map(({ label, wraps, cell }) => (
                  <div
                    key={label}
                    role="cell"
                    className={clsx(
                      "p-1.5 pt-1.75",
                      wraps ? "overflow-clip *:whitespace-normal" : "truncate",
                    )}
                  >
                    {cell(item)}
                  </div>
                ))}
              </div>
            )
          );
        })}
      </div>
    </div>
  );
}
