import { useLayoutEffect, useMemo, useRef, type KeyboardEvent, type ReactNode } from "react";
import type { StableList } from "@/lib/client/stable-list";
import type { RowRange } from "@/lib/client/use-list";
import { GridHeader } from "./grid-header";
import { GridRow } from "./grid-row";
import type { RowTicks } from "./row-ticks";
import type { GridTable } from "./use-grid-table";
import type { RowCursor } from "./use-row-cursor";
import { focusTabStop, rowHeight, useRowWindow } from "./use-row-window";

const rowsInAPage = 20;
const sidePadding = 28;
const tickWidth = 28;

interface Props<Item> {
  label: string;
  table: GridTable<Item>;
  held: StableList<Item>;
  /** Names the search and the order. A new one starts at the top. */
  viewKey: string;
  isLoading: boolean;
  cursor: RowCursor;
  openKey: string | null;
  /** Given if rows can be selected. */
  ticks: RowTicks | undefined;
  /** Shown in the header of the widest column. */
  headerNote: ReactNode;
  onRangeChange: (range: RowRange) => void;
}

export function DataGrid<Item>({
  label,
  table,
  held,
  viewKey,
  isLoading,
  cursor,
  openKey,
  ticks,
  headerNote,
  onRangeChange,
}: Props<Item>): ReactNode {
  const scroller = useRef<HTMLDivElement>(null);
  const { rows } = table.getRowModel();
  const tabStop = Math.max(cursor.index, 0);
  const { reveal } = cursor;
  const shown = useRowWindow({ scroller, rows: held.rows, pinned: tabStop, reveal, onRangeChange });

  useLayoutEffect(() => {
    scroller.current?.scrollTo({ top: 0 });
  }, [viewKey]);

  // A refresh can take away the row that has the focus, which would then fall to the page.
  const focusedRow = useRef<Element | null>(null);
  useLayoutEffect(() => {
    if (focusedRow.current?.isConnected !== false) return;
    focusedRow.current = null;
    if (document.activeElement === document.body) focusTabStop(scroller.current);
  });

  const columns = table.getVisibleLeafColumns();
  const hasTicks = ticks !== undefined;
  const layout = useMemo(() => {
    const metas = [
      ...(hasTicks ? [{ width: tickWidth, grows: false }] : []),
      ...columns.flatMap(({ columnDef }) => columnDef.meta ?? []),
    ];
    return {
      minWidth: metas.reduce((sum, { width }) => sum + width, sidePadding),
      "--columns": metas
        .map(({ width, grows }) => (grows ? "minmax(0,1fr)" : `${width}px`))
        .join(" "),
    };
  }, [columns, hasTicks]);

  function onKeyDown(event: KeyboardEvent): void {
    const target = {
      ArrowDown: cursor.index + 1,
      ArrowUp: cursor.index - 1,
      PageDown: cursor.index + rowsInAPage,
      PageUp: cursor.index - rowsInAPage,
      Home: 0,
      End: rows.length - 1,
    }[event.key];
    if (target === undefined) return;
    event.preventDefault();
    cursor.moveTo(target);
  }

  return (
    <div ref={scroller} className="min-h-0 flex-1 overflow-auto [overflow-anchor:none]">
      <div
        role="grid"
        aria-label={label}
        aria-multiselectable={hasTicks || undefined}
        aria-busy={isLoading}
        aria-rowcount={1 + rows.length + held.unloaded}
        className="relative"
        style={{ ...layout, height: (1 + rows.length) * rowHeight }}
      >
        <GridHeader table={table} ticks={ticks} note={headerNote} />
        <div
          role="rowgroup"
          onKeyDown={onKeyDown}
          onFocus={({ target }) => {
            focusedRow.current = target;
          }}
        >
          {shown.map(({ index, start }) => {
            const row = rows[index];
            return (
              row && (
                <GridRow
                  key={row.id}
                  row={row}
                  top={start}
                  isOpen={row.id === openKey}
                  isTabStop={index === tabStop}
                  cursor={cursor}
                  ticks={ticks}
                />
              )
            );
          })}
        </div>
      </div>
    </div>
  );
}
