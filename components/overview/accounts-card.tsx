import Link from "next/link";
import { Fragment, useState, type ReactNode } from "react";
import { AccountName } from "@/components/ui/account-name";
import { Button } from "@/components/ui/button";
import { CardTable, type CardColumn } from "@/components/ui/card-table";
import { DashboardCard } from "@/components/ui/dashboard-card";
import { FigureLink } from "@/components/ui/figure";
import { useMissingDataReason } from "@/components/ui/missing-data-note";
import { withAccount } from "@/lib/client/use-account";
import type { MissingData } from "@/lib/model/lists/list";
import { concern, concerns, type Concern, type Overview } from "@/lib/model/overview/overview";
import { searchPath } from "@/lib/model/record-paths";
import { counted } from "@/lib/model/text/words";

const SHOWN_AT_FIRST = 10;

type Row = Overview["accounts"][number];

function AccountFigure({
  row,
  name,
  missing,
}: {
  row: Row;
  name: Concern;
  missing: MissingData[];
}): ReactNode {
  const { label, path, q } = concerns[name];
  return (
    <FigureLink
      value={row.attention[name]}
      reason={useMissingDataReason(missing.filter(({ account }) => account === row.account))}
      href={searchPath(path, q, row.account)}
      meaning={label}
    />
  );
}

const accountColumn: CardColumn<Row> = {
  label: "Account",
  className: "w-28 truncate @3xl:w-1/4",
  cell: ({ account }) => (
    <Link
      href={withAccount("/", account)}
      prefetch={false}
      className="font-medium text-accent hover:underline"
    >
      <AccountName id={account} />
    </Link>
  ),
};

export function AccountsCard({ overview: { accounts, cards } }: { overview: Overview }): ReactNode {
  const [showsAll, setShowsAll] = useState(false);
  const rows = showsAll ? accounts : accounts.slice(0, SHOWN_AT_FIRST);
  const figureColumns = concern.options.map((name): CardColumn<Row> => ({
    label: concerns[name].label,
    className: "text-right",
    cell: (row) => <AccountFigure row={row} name={name} missing={cards[name].incomplete} />,
  }));
  return (
    <DashboardCard title="Accounts" aside="The one that most needs attention is first">
      <div className="@max-xl:hidden">
        <CardTable
          label="Accounts"
          columns={[accountColumn, ...figureColumns]}
          rows={rows}
          keyOf={({ account }) => account}
        />
      </div>
      {/* Six columns do not fit a phone. */}
      <ul className="@xl:hidden">
        {rows.map((row) => (
          <li key={row.account} className="border-t py-2 last:pb-0">
            <p className="truncate py-0.5">{accountColumn.cell(row)}</p>
            <dl className="grid grid-cols-[1fr_auto] items-center">
              {figureColumns.map(({ label, cell }) => (
                <Fragment key={label}>
                  <dt className="text-muted">{label}</dt>
                  <dd className="text-right">{cell(row)}</dd>
                </Fragment>
              ))}
            </dl>
          </li>
        ))}
      </ul>
      {accounts.length > SHOWN_AT_FIRST && (
        <Button
          aria-expanded={showsAll}
          className="self-start"
          onClick={() => setShowsAll(!showsAll)}
        >
          {showsAll
            ? `Show the first ${SHOWN_AT_FIRST}`
            : `Show all ${counted(accounts.length, "account")}`}
        </Button>
      )}
    </DashboardCard>
  );
}
