import { FlexRender } from "@tanstack/react-table";
import { clsx } from "clsx";
import { ArrowDown, ArrowUp } from "lucide-react";
import { useLayoutEffect, useMemo, useRef, type KeyboardEvent, type ReactNode } from "react";
import { useSpansAccounts } from "@/components/ui/card-table";
import { Checkbox } from "@/components/ui/checkbox";
import type { StableList } from "@/lib/client/stable-list";
import type { RowRange } from "@/lib/client/use-list";
import type { RowTicks } from "./row-ticks";
import type { GridTable, GridTableRow } from "./use-grid-table";
import type { RowCursor } from "./use-row-cursor";
import { focusTabStop, rowHeight, useRowWindow } from "./use-row-window";

const rowsInAPage = 20;
const sidePadding = 28;
const tickWidth = 28;

interface GridHeaderProps<Item> {
  table: GridTable<Item>;
  ticks: RowTicks | undefined;
  note: ReactNode;
}

function GridHeader<Item>({ table, ticks, note }: GridHeaderProps<Item>): ReactNode {
  return (
    <div role="rowgroup" className="sticky top-0 z-10 bg-page">
      <div
        role="row"
        aria-rowindex={1}
        className="grid h-9 grid-cols-(--columns) items-center border-b px-3.5 text-small font-medium text-muted"
      >
        {ticks && (
          <div role="columnheader" className="-ml-0.75">
            {ticks.all ? (
              <Checkbox
                label="Select the loaded rows"
                checked={ticks.all.checked}
                onClick={ticks.all.toggle}
              />
            ) : (
              <span className="sr-only">Selected</span>
            )}
          </div>
        )}
        {table.getVisibleLeafColumns().map((column) => {
          const { label, grows, reversed = false } = column.columnDef.meta ?? {};
          const sorted = column.getIsSorted();
          const descends = (sorted === "desc") !== reversed;
          return (
            <div
              key={column.id}
              role="columnheader"
              aria-sort={sorted ? (descends ? "descending" : "ascending") : undefined}
              className="flex items-center gap-3 px-1.5 whitespace-nowrap"
            >
              {column.getCanSort() ? (
                <button
                  type="button"
                  className="flex h-6 items-center gap-1 rounded-sm hover:text-ink"
                  onClick={() => column.toggleSorting()}
                >
                  {label}
                  {sorted &&
                    (descends ? <ArrowDown className="size-3" /> : <ArrowUp className="size-3" />)}
                </button>
              ) : (
                label
              )}
              {grows && note}
            </div>
          );
        })}
      </div>
    </div>
  );
}

interface GridRowProps<Item> {
  row: GridTableRow<Item>;
  top: number;
  isOpen: boolean;
  isTabStop: boolean;
  cursor: RowCursor;
  ticks: RowTicks | undefined;
}

function GridRow<Item>({
  row,
  top,
  isOpen,
  isTabStop,
  cursor,
  ticks,
}: GridRowProps<Item>): ReactNode {
  const { key, departed } = row.original;
  const isTicked = ticks?.has(key);
  // Without its column, the account goes under the widest cell: a row is never without it.
  const spansAccounts = useSpansAccounts();
  const account = row
    .getAllCells()
    .find(({ column }) => spansAccounts && column.id === "account" && !column.getIsVisible());
  const cells = row.getVisibleCells();
  // Each step of the cursor renders every row, and changes no cell.
  const content = useMemo(
    () =>
      cells.map((cell) => (
        <div key={cell.id} role="gridcell" className="truncate px-1.5">
          <FlexRender cell={cell} />
          {account && cell.column.columnDef.meta?.grows && (
            <div className="-mt-0.5 truncate text-small leading-3.5">
              <FlexRender cell={account} />
            </div>
          )}
        </div>
      )),
    [cells, account],
  );
  return (
    <div
      role="row"
      aria-rowindex={row.index + 2}
      aria-current={isOpen || undefined}
      aria-selected={isTicked}
      title={departed ? "No longer matches, and goes when you refresh" : undefined}
      tabIndex={isTabStop ? 0 : -1}
      style={{ top }}
      className={clsx(
        "absolute inset-x-0 grid h-9 cursor-pointer grid-cols-(--columns) items-center border-b px-3.5 -outline-offset-2",
        isOpen || isTicked ? "bg-accent-soft" : "hover:bg-sunken",
        isOpen && "shadow-[inset_2px_0_var(--color-accent)]",
        // Dimmed by colour and not by opacity, which would take it below the contrast it needs.
        departed && "text-muted line-through decoration-edge grayscale **:font-normal",
      )}
      onFocus={() => cursor.rest(key)}
      // Shift would select the text between two rows.
      onMouseDown={(event) => ticks && event.shiftKey && event.preventDefault()}
      onClick={({ shiftKey }) => (ticks && shiftKey ? ticks.toggle(key, true) : cursor.open(key))}
      onKeyDown={(event) => {
        if (event.key === "Enter" && event.target === event.currentTarget) cursor.open(key);
      }}
    >
      {ticks && (
        <div role="gridcell" className="-ml-0.75">
          <Checkbox
            label="Select"
            checked={ticks.has(key)}
            tabIndex={-1}
            onClick={(event) => {
              event.stopPropagation();
              event.currentTarget
                .closest<HTMLElement>("[role=row]")
                ?.focus({ preventScroll: true });
              ticks.toggle(key, event.shiftKey);
            }}
          />
        </div>
      )}
      {content}
    </div>
  );
}

interface Props<Item> {
  label: string;
  table: GridTable<Item>;
  loaded: StableList<Item>;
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
  loaded,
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
  const shown = useRowWindow({
    scroller,
    rows: loaded.rows,
    pinned: tabStop,
    reveal,
    onRangeChange,
  });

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
        aria-rowcount={1 + rows.length + loaded.unloaded}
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
