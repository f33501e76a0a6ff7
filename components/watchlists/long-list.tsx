import { clsx } from "clsx";
import type { ReactNode } from "react";
import { useVirtualRows } from "@/components/ui/use-virtual-rows";

interface Props<Row> {
  label: string;
  rows: readonly Row[];
  /** Limits its height. */
  className?: string;
  /** Gives `tabIndex` to each of the row's controls, of which there is at least one. */
  children: (row: Row, tabIndex: number) => ReactNode;
}

export function LongList<Row>({
  label,
  rows,
  className = "max-h-73",
  children,
}: Props<Row>): ReactNode {
  const { scroller, listProps, shown } = useVirtualRows(rows);
  return (
    <div ref={scroller} className={clsx("@container overflow-y-auto", className)}>
      <ul aria-label={label} {...listProps}>
        {shown.map(({ row, index, tabIndex, itemProps }) => (
          <li
            key={index}
            {...itemProps}
            className="absolute inset-x-0 flex min-h-9 flex-wrap items-center gap-x-2 border-t"
          >
            {children(row, tabIndex)}
          </li>
        ))}
      </ul>
    </div>
  );
}
