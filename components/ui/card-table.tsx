import { clsx } from "clsx";
import Link from "next/link";
import type { ReactNode } from "react";
import { useMe } from "@/lib/client/me";
import { useAccount } from "@/lib/client/use-account";
import type { RecordKey } from "@/lib/model/lists/list";
import { devicePath } from "@/lib/model/record-paths";
import { AccountName } from "./account-name";
import { CellText } from "./cell-text";

export interface CardColumn<Row> {
  label: string;
  /** For its heading and its cells: width, alignment, and when it is hidden. */
  className?: string;
  cell: (row: Row) => ReactNode;
}

interface Props<Row> {
  label: string;
  /** The first names its row. */
  columns: CardColumn<Row>[];
  rows: Row[];
  keyOf: (row: Row) => string;
}

const cellStyle = "px-1.5 py-1 first:pl-0 last:pr-0";

/** The few rows of a card. A list that is searched, sorted or long belongs in the grid. */
export function CardTable<Row>({ label, columns, rows, keyOf }: Props<Row>): ReactNode {
  return (
    <table aria-label={label} className="w-full table-fixed text-left">
      <thead>
        <tr className="text-small text-muted">
          {columns.map(({ label, className }) => (
            <th key={label} scope="col" className={clsx(cellStyle, "font-medium", className)}>
              {label}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((row) => (
          <tr key={keyOf(row)} className="h-9 border-t">
            {columns.map(({ label, className, cell }, index) => {
              const Cell = index === 0 ? "th" : "td";
              return (
                <Cell
                  key={label}
                  scope={index === 0 ? "row" : undefined}
                  className={clsx(cellStyle, "font-normal", className)}
                >
                  {cell(row)}
                </Cell>
              );
            })}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** True if what is on the page may come from more than one account. */
export function useSpansAccounts(): boolean {
  const { accounts } = useMe();
  return useAccount() === undefined && accounts.length > 1;
}

export function HostCell({ device }: { device: RecordKey & { hostName: string } }): ReactNode {
  return (
    <div className="flex flex-wrap items-baseline gap-x-2 text-small text-muted *:truncate">
      <Link
        href={devicePath(device)}
        prefetch={false}
        className="py-0.5 text-body font-medium text-accent hover:underline"
      >
        <CellText>{device.hostName}</CellText>
      </Link>
      {useSpansAccounts() && <AccountName id={device.account} />}
    </div>
  );
}
