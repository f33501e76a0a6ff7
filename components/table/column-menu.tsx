import { Columns3 } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Menu, MenuCheckbox, MenuItem, MenuSeparator } from "@/components/ui/menu";
import type { GridTable } from "./use-grid-table";

interface Props<Item> {
  table: GridTable<Item>;
  onReset: () => void;
}

export function ColumnMenu<Item>({ table, onReset }: Props<Item>): ReactNode {
  const trigger = (
    <Button title="Columns">
      <Columns3 />
      <span className="@max-4xl:sr-only">Columns</span>
    </Button>
  );
  return (
    <Menu trigger={trigger} align="end">
      {table
        .getAllLeafColumns()
        .filter((column) => column.getCanHide())
        .map((column) => (
          <MenuCheckbox
            key={column.id}
            checked={column.getIsVisible()}
            onToggle={() => column.toggleVisibility()}
          >
            {column.columnDef.meta?.label}
          </MenuCheckbox>
        ))}
      <MenuSeparator />
      <MenuItem onSelect={onReset}>Reset columns</MenuItem>
    </Menu>
  );
}
