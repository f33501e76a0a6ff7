import Link from "next/link";
import type { ReactNode } from "react";
import { AccountName } from "@/components/ui/account-name";
import { CardTable, HostCell, useSpansAccounts, type CardColumn } from "@/components/ui/card-table";
import { DashboardCard, EmptyCard } from "@/components/ui/dashboard-card";
import { Expiry } from "@/components/ui/expiry";
import { FigureLink } from "@/components/ui/figure";
import { useMissingDataReason } from "@/components/ui/missing-data-note";
import { RiskBadge } from "@/components/ui/risk-badge";
import { Untrusted } from "@/components/ui/untrusted";
import { withAccount } from "@/lib/client/use-account";
import { isComplete, keyOf } from "@/lib/model/lists/list";
import { LICENCE_WARNING_DAYS, type Overview } from "@/lib/model/overview/overview";
import { searchPath } from "@/lib/model/record-paths";
import { quote } from "@/lib/model/search/tokens";
import { counted } from "@/lib/model/text/words";

type Row = NonNullable<Overview["affectedDevices"]>[number];

export function AffectedCard({ overview }: { overview: Overview }): ReactNode {
  const { since, affectedDevices, cards } = overview;
  const missing = cards.affectedDevices.incomplete;
  const reason = useMissingDataReason(missing);

  const countColumn = (label: string, list: "incidents" | "events"): CardColumn<Row> => ({
    label,
    className: "w-16 text-right",
    cell: (row) => (
      <FigureLink
        value={row[list]}
        reason={reason}
        href={searchPath(`/${list}`, `device:${quote(row.id)} after:${since}`, row.account)}
        meaning={label}
      />
    ),
  });
  const columns: CardColumn<Row>[] = [
    { label: "Device", cell: (row) => <HostCell device={row} /> },
    { label: "Risk", className: "w-20", cell: ({ risk }) => <RiskBadge level={risk} /> },
    countColumn("Incidents", "incidents"),
    countColumn("Events", "events"),
  ];
  return (
    <DashboardCard title="Most affected devices" missing={missing}>
      {affectedDevices?.length ? (
        <CardTable label="Devices" columns={columns} rows={affectedDevices} keyOf={keyOf} />
      ) : (
        <EmptyCard isKnown={isComplete(cards.affectedDevices)}>
          No device had an incident or an event in this period
        </EmptyCard>
      )}
    </DashboardCard>
  );
}

export function EndingLicencesCard({ overview }: { overview: Overview }): ReactNode {
  const { cards } = overview;
  const licences = overview.endingLicences ?? [];
  const absence = isComplete(cards.endingLicences)
    ? `None ends within ${LICENCE_WARNING_DAYS} days`
    : "— Not known";
  const spansAccounts = useSpansAccounts();
  return (
    <DashboardCard
      title="Licences near their end"
      missing={cards.endingLicences.incomplete}
      aside={licences.length === 0 && absence}
    >
      {licences.length > 0 && (
        <ul className="max-h-52 overflow-y-auto">
          {licences.map(({ account, product, amount, expires }, index) => (
            <li key={index} className="flex items-center gap-3 border-t py-1.5">
              <div className="min-w-0 flex-1 wrap-anywhere">
                <Link
                  href={withAccount("/devices/deploy", account)}
                  prefetch={false}
                  className="font-medium text-accent hover:underline"
                >
                  <Untrusted>{product}</Untrusted>
                </Link>
                <p className="flex flex-wrap gap-x-2 text-small text-muted">
                  {amount !== null && <span>{counted(amount, "licence")}</span>}
                  {spansAccounts && <AccountName id={account} />}
                </p>
              </div>
              <span className="text-muted">
                <Expiry expires={expires} />
              </span>
            </li>
          ))}
        </ul>
      )}
    </DashboardCard>
  );
}
