import dynamic from "next/dynamic";
import type { ReactNode } from "react";
import { Swatch } from "@/components/table/breakdown";
import { CardTable, type CardColumn } from "@/components/ui/card-table";
import { ChartArea } from "@/components/ui/chart-parts";
import { CardNote, DashboardCard, EmptyCard } from "@/components/ui/dashboard-card";
import { isComplete } from "@/lib/model/lists/list";
import type { RiskDashboard, TrendDay } from "@/lib/model/risk/risk";
import { atRiskParts, formatDay, levelParts } from "./levels";
import { useRiskView } from "./use-risk-view";

const TrendChart = dynamic(async () => (await import("./trend-chart")).TrendChart, { ssr: false });

const title = "Devices at risk, by day";

const columns: CardColumn<TrendDay>[] = [
  { label: "Day", cell: ({ date }) => formatDay(date) },
  ...levelParts.map(({ value, label }) => ({ label, cell: (day: TrendDay) => day[value] })),
];

const legend = atRiskParts.map((part) => (
  <span key={part.value} aria-hidden>
    <Swatch part={part} /> {part.label}
  </span>
));

export function TrendCard({ risk: { trend, cards } }: { risk: RiskDashboard }): ReactNode {
  const { isNarrowed } = useRiskView();
  return (
    <DashboardCard title={title} aside={trend.length > 0 && legend} missing={cards.trend.incomplete}>
      {trend.length === 0 ? (
        <EmptyCard isKnown={isComplete(cards.trend)}>The vendor has no history yet</EmptyCard>
      ) : (
        <>
          <ChartArea>
            <TrendChart trend={trend} />
          </ChartArea>
          <div className="sr-only">
            <CardTable label={title} columns={columns} rows={trend} keyOf={({ date }) => date} />
          </div>
          <CardNote>
            {isNarrowed && (
              <span className="font-medium text-ink">
                The trend is for all devices, of every type and platform.{" "}
              </span>
            )}
            The vendor keeps only totals for past days, so you cannot open their devices.
          </CardNote>
        </>
      )}
    </DashboardCard>
  );
}
