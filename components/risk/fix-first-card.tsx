import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { CardTable, HostCell, type CardColumn } from "@/components/ui/card-table";
import { DashboardCard, EmptyCard } from "@/components/ui/dashboard-card";
import { FigureLink } from "@/components/ui/figure";
import { useMissingDataReason } from "@/components/ui/missing-data-note";
import { RiskBadge, riskTone } from "@/components/ui/risk-badge";
import { keyOf } from "@/lib/client/stable-list";
import { openIncidentsQuery } from "@/lib/model/incidents/incident-list";
import { isComplete } from "@/lib/model/lists/list";
import { searchPath } from "@/lib/model/record-paths";
import type { RiskDashboard } from "@/lib/model/risk/risk";
import { quote } from "@/lib/model/search/tokens";

type Row = RiskDashboard["fixFirst"][number];

/** "3 critical": how many factors of its worst severity a device has. */
function WorstFactors({ row: { level, counts } }: { row: Row }): ReactNode {
  const worst = (["critical", "high", "medium"] as const).find((severity) => counts[severity] > 0);
  if (!worst) return <RiskBadge level={level} />;
  return (
    <Badge tone={riskTone(worst)}>
      {counts[worst]} {worst}
    </Badge>
  );
}

export function FixFirstCard({ risk: { fixFirst, cards } }: { risk: RiskDashboard }): ReactNode {
  const reason = useMissingDataReason(cards.fixFirst.incomplete);
  const columns: CardColumn<Row>[] = [
    { label: "Device", cell: (row) => <HostCell device={row} /> },
    {
      label: "Open incidents",
      className: "w-26 text-right @max-md:w-18",
      cell: ({ account, id, openIncidents }) => (
        <FigureLink
          value={openIncidents}
          reason={reason}
          href={searchPath("/incidents", `${openIncidentsQuery} onDevice:${quote(id)}`, account)}
          meaning="Open incidents"
        />
      ),
    },
    { label: "Factors", className: "w-22 text-right", cell: (row) => <WorstFactors row={row} /> },
  ];
  return (
    <DashboardCard title="Devices to fix first" missing={cards.fixFirst.incomplete}>
      {fixFirst.length === 0 ? (
        <EmptyCard isKnown={isComplete(cards.fixFirst)}>No device is known to be at risk</EmptyCard>
      ) : (
        <CardTable label="Devices" columns={columns} rows={fixFirst} keyOf={keyOf} />
      )}
    </DashboardCard>
  );
}
