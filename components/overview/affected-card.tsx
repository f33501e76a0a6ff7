import type { ReactNode } from "react";
import { CardTable, HostCell, type CardColumn } from "@/components/ui/card-table";
import { DashboardCard, EmptyCard } from "@/components/ui/dashboard-card";
import { FigureLink } from "@/components/ui/figure";
import { useMissingDataReason } from "@/components/ui/missing-data-note";
import { RiskBadge } from "@/components/ui/risk-badge";
import { keyOf } from "@/lib/client/stable-list";
import { isComplete } from "@/lib/model/lists/list";
import type { Overview } from "@/lib/model/overview/overview";
import { searchPath } from "@/lib/model/record-paths";
import { quote } from "@/lib/model/search/tokens";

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
