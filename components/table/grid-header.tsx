import { ArrowDown, ArrowUp } from "lucide-react";
import type { ReactNode } from "react";
import { Checkbox } from "@/components/ui/checkbox";
import type { RowTicks } from "./row-ticks";
import type { GridTable } from "./use-grid-table";

interface Props<Item> {
  table: GridTable<Item>;
  ticks: RowTicks | undefined;
  note: ReactNode;
}

export function GridHeader<Item>({ table, ticks, note }: Props<Item>): ReactNode {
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
