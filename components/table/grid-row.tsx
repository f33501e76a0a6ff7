import { FlexRender } from "@tanstack/react-table";
import { clsx } from "clsx";
import type { ReactNode } from "react";
import type { GridTableRow } from "./use-grid-table";
import type { RowCursor } from "./use-row-cursor";

interface Props<Item> {
  row: GridTableRow<Item>;
  top: number;
  isOpen: boolean;
  isTabStop: boolean;
  cursor: RowCursor;
}

export function GridRow<Item>({ row, top, isOpen, isTabStop, cursor }: Props<Item>): ReactNode {
  const { key, departed } = row.original;
  return (
    <div
      role="row"
      aria-rowindex={row.index + 2}
      aria-current={isOpen || undefined}
      title={departed ? "No longer matches, and goes when you refresh" : undefined}
      tabIndex={isTabStop ? 0 : -1}
      style={{ top }}
      className={clsx(
        "absolute inset-x-0 grid h-9 cursor-pointer grid-cols-(--columns) items-center border-b px-3.5 -outline-offset-2",
        isOpen ? "bg-accent-soft shadow-[inset_2px_0_var(--color-accent)]" : "hover:bg-sunken",
        // Dimmed by colour and not by opacity, which would take it below the contrast it needs.
        departed && "text-muted line-through decoration-edge grayscale **:font-normal",
      )}
      onFocus={() => cursor.rest(key)}
      onClick={() => cursor.open(key)}
      onKeyDown={(event) => {
        if (event.key === "Enter" && event.target === event.currentTarget) cursor.open(key);
      }}
    >
      {row.getVisibleCells().map((cell) => (
        <div key={cell.id} role="gridcell" className="truncate px-1.5">
          <FlexRender cell={cell} />
        </div>
      ))}
    </div>
  );
}
