import Link from "next/link";
import { Fragment, useState, type ReactNode } from "react";
import { AccountName } from "@/components/ui/account-name";
import { Button } from "@/components/ui/button";
import { CardTable, type CardColumn } from "@/components/ui/card-table";
import { FigureLink } from "@/components/ui/figure";
import { useMissingDataReason } from "@/components/ui/missing-data-note";
import { getAccountRanking } from "@/lib/api/overview";
import { useAccount, withAccount } from "@/lib/client/use-account";
import { useApiQuery } from "@/lib/client/use-api-query";
import type { MissingData } from "@/lib/model/lists/list";
import {
  accountMeasure,
  accountMeasures,
  type AccountMeasure,
  type AccountRanking,
} from "@/lib/model/overview/account-ranking";
import { distinctMissingData } from "@/lib/model/overview/figures";
import { searchPath } from "@/lib/model/record-paths";
import { counted } from "@/lib/model/text/words";
import { overviewRead, ReadCard } from "./read-card";

const SHOWN_AT_FIRST = 10;

type Row = AccountRanking["items"][number];

function AccountFigure({
  row,
  name,
  missing,
}: {
  row: Row;
  name: AccountMeasure;
  missing: MissingData[];
}): ReactNode {
  const { label, path, q } = accountMeasures[name];
  const reason = useMissingDataReason(missing.filter(({ account }) => account === row.account));
  if (name === "exploitedFlaws" && row.figures[name] === null) {
    return (
      <span title={reason} className="text-muted">
        Not known<span className="sr-only">. {reason}</span>
      </span>
    );
  }
  return (
    <FigureLink
      value={row.figures[name]}
      reason={reason}
      href={searchPath(path, q, row.account)}
      meaning={label}
    />
  );
}

const accountColumn: CardColumn<Row> = {
  label: "Account",
  className: "w-28 truncate @3xl:w-1/6",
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

function Ranking({ items: accounts, measures }: AccountRanking): ReactNode {
  const [showsAll, setShowsAll] = useState(false);
  const rows = showsAll ? accounts : accounts.slice(0, SHOWN_AT_FIRST);
  const figureColumns = accountMeasure.options.map((name): CardColumn<Row> => ({
    label: accountMeasures[name].label,
    className: "text-right",
    cell: (row) => <AccountFigure row={row} name={name} missing={measures[name].incomplete} />,
  }));
  return (
    <>
      <div className="@max-3xl:hidden">
        <CardTable
          label="Accounts"
          columns={[accountColumn, ...figureColumns]}
          rows={rows}
          keyOf={({ account }) => account}
        />
      </div>
      {/* Nine columns do not fit a phone. */}
      <ul className="@3xl:hidden">
        {rows.map((row) => (
          <li key={row.account} className="border-t py-2 last:pb-0">
            <p className="truncate py-0.5">{accountColumn.cell(row)}</p>
            <dl className="grid grid-cols-[1fr_auto_1fr_auto] items-center gap-x-3">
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
    </>
  );
}

/** A service that an account lacks, or the list of exploited flaws, is explained in its own cells. */
function failuresIn({ measures }: AccountRanking): MissingData[] {
  const { exploitedFlaws, ...others } = measures;
  const missingData = Object.values(others).flatMap(({ incomplete }) => incomplete);
  return distinctMissingData(missingData.filter(({ noAccess }) => !noAccess));
}

export function AccountsCard(): ReactNode {
  const reading = useApiQuery(
    getAccountRanking,
    { query: { account: useAccount() } },
    overviewRead,
  );
  const { data } = reading;
  return (
    <ReadCard
      title="Accounts"
      what="the accounts"
      aside={data && data.items.length > 1 && "Ranked by what is open"}
      missing={data ? failuresIn(data) : []}
      reading={reading}
    >
      {(ranking) => <Ranking {...ranking} />}
    </ReadCard>
  );
}
