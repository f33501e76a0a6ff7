import { FlexRender } from "@tanstack/react-table";
import { clsx } from "clsx";
import { useMemo, type ReactNode } from "react";
import { useSpansAccounts } from "@/components/ui/card-table";
import { Checkbox } from "@/components/ui/checkbox";
import type { RowTicks } from "./row-ticks";
import type { GridTableRow } from "./use-grid-table";
import type { RowCursor } from "./use-row-cursor";

interface Props<Item> {
  row: GridTableRow<Item>;
  top: number;
  isOpen: boolean;
  isTabStop: boolean;
  cursor: RowCursor;
  ticks: RowTicks | undefined;
}

export function GridRow<Item>({
  row,
  top,
  isOpen,
  isTabStop,
  cursor,
  ticks,
}: Props<Item>): ReactNode {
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
