import {
  columnVisibilityFeature,
  functionalUpdate,
  metaHelper,
  rowSortingFeature,
  tableFeatures,
  useTable,
  type ColumnDef,
  type ReactTable,
  type Row,
} from "@tanstack/react-table";
import { useMemo } from "react";
import { z } from "zod";
import { useHasSeveralAccounts } from "@/lib/client/me";
import type { StableRow } from "@/lib/client/stable-list";
import { useStored } from "@/lib/client/use-stored";
import type { GridColumn } from "./grid-definition";

type Layout = Pick<GridColumn<never>, "label" | "width" | "grows" | "reversed">;

const features = tableFeatures({
  columnVisibilityFeature,
  rowSortingFeature,
  columnMeta: metaHelper<Layout>(),
});

export type GridTable<Item> = ReactTable<typeof features, StableRow<Item>>;
export type GridTableRow<Item> = Row<typeof features, StableRow<Item>>;

const columnChoices = z.record(z.string(), z.boolean()).catch({});

function readSort(sort: string): { id: string; desc: boolean } {
  return { id: sort.replace(/^-/, ""), desc: sort.startsWith("-") };
}

/** A sortable column goes by the name of its sort, which is what the URL holds. */
function idOf(name: string, { sort }: Pick<GridColumn<never>, "sort">): string {
  return sort === undefined ? name : readSort(sort).id;
}

function columnDef<Item>(
  name: string,
  column: GridColumn<Item>,
): ColumnDef<typeof features, StableRow<Item>> {
  return {
    id: idOf(name, column),
    accessorFn: ({ item }) => item,
    cell: ({ row }) => column.cell(row.original.item),
    meta: column,
    enableHiding: !column.grows,
    enableSorting: column.sort !== undefined,
    sortDescFirst: column.sort?.startsWith("-"),
  };
}

interface Options<Item> {
  rows: StableRow<Item>[];
  /** Of the grid, in pixels. */
  width: number;
  /** Left out if the order is fixed. */
  sort?: string;
  onSort?: (sort: string) => void;
}

/** The choice of columns is remembered under `name`. */
export function useGridTable<Item>(
  name: string,
  defined: Record<string, GridColumn<Item>>,
  { rows, width, sort, onSort }: Options<Item>,
): { table: GridTable<Item>; resetColumns: () => void } {
  const [choices, setChoices] = useStored(`columns:${name}`, columnChoices);
  const hasSeveralAccounts = useHasSeveralAccounts();
  const offered = useMemo(
    () =>
      Object.fromEntries(
        Object.entries(defined).filter(([name]) => hasSeveralAccounts || name !== "account"),
      ),
    [defined, hasSeveralAccounts],
  );
  const columns = useMemo(
    () => Object.entries(offered).map(([name, column]) => columnDef(name, column)),
    [offered],
  );
  const state = useMemo(() => {
    const fitting = Object.entries(offered).map(([name, column]) => {
      const { shownFrom = 0 } = column;
      return [idOf(name, column), shownFrom !== "never" && width >= shownFrom] as const;
    });
    const columnVisibility = { ...Object.fromEntries(fitting), ...choices };
    return { sorting: sort === undefined ? [] : [readSort(sort)], columnVisibility };
  }, [offered, width, choices, sort]);

  const table = useTable({
    features,
    columns,
    state,
    data: rows,
    getRowId: ({ key }) => key,
    manualSorting: true,
    enableMultiSort: false,
    enableSortingRemoval: false,
    onSortingChange: (update) => {
      const [next] = functionalUpdate(update, state.sorting);
      if (next) onSort?.(`${next.desc ? "-" : ""}${next.id}`);
    },
    // Only what the person changed is kept; the other columns go on following the width.
    onColumnVisibilityChange: (update) => {
      const changed = Object.entries(functionalUpdate(update, state.columnVisibility)).filter(
        ([id, isVisible]) => isVisible !== state.columnVisibility[id],
      );
      setChoices({ ...choices, ...Object.fromEntries(changed) });
    },
  });
  return { table, resetColumns: () => setChoices(null) };
}
