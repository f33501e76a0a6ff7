import dynamic from "next/dynamic";
import type { ReactNode } from "react";
import { partOf, Swatch } from "@/components/table/breakdown";
import { CardTable } from "@/components/ui/card-table";
import { ChartArea } from "@/components/ui/chart-parts";
import { DashboardCard, EmptyCard } from "@/components/ui/dashboard-card";
import { useAccount } from "@/lib/client/use-account";
import { useTimeZone } from "@/lib/client/use-time-zone";
import { clockTarget } from "@/lib/model/incidents/incident";
import { searchPath } from "@/lib/model/record-paths";
import {
  timesSearch,
  type ResponseTimesPage,
  type TrendStep,
} from "@/lib/model/reports/response-times";
import { DAY, HOUR } from "@/lib/model/time/time";
import { formatDate, formatTick } from "@/lib/model/time/time-format";
import { figureColumns, targetTitles, type LinkedCount } from "./columns";
import type { TrendLine } from "./trend-chart";

const TrendChart = dynamic(async () => (await import("./trend-chart")).TrendChart, { ssr: false });

const lines: TrendLine[] = [
  { value: "median", label: "Median", fill: "bg-accent", colour: "var(--color-accent)" },
  { ...partOf("p90", "90th percentile"), value: "p90" },
];

const legend = lines.map((line) => (
  <span key={line.value} aria-hidden>
    <Swatch part={line} /> {line.label}
  </span>
));

/** After a change of the clocks, a step of 24 hours may begin an hour before its day. */
const dayOfStep = (from: string): number => Date.parse(from) + 2 * HOUR;

export function TrendCards({ times }: { times: ResponseTimesPage }): ReactNode {
  const { trend, stepDays, overall } = times;
  const account = useAccount();
  const zone = useTimeZone();
  const step = stepDays === 1 ? "day" : "week";
  const pathOf = (count: LinkedCount, period: TrendStep): string =>
    searchPath("/incidents", timesSearch(count, period), account);
  const columns = [
    {
      label: stepDays === 1 ? "Day" : "Week from",
      cell: ({ from }: TrendStep) => formatDate(dayOfStep(from), zone),
    },
    ...figureColumns(pathOf),
  ];
  return (
    <>
      <div className="grid grid-cols-1 gap-3 @4xl:grid-cols-2">
        {clockTarget.options.map((target) => (
          <DashboardCard
            key={target}
            title={`Time ${targetTitles[target].toLowerCase()}, by ${step} of detection`}
            aside={overall[target].count > 0 && legend}
          >
            {overall[target].count === 0 ? (
              <EmptyCard isKnown>No time yet</EmptyCard>
            ) : (
              <ChartArea>
                <TrendChart
                  trend={trend}
                  target={target}
                  lines={lines}
                  labelOf={(from) => formatTick(dayOfStep(from), 30 * DAY, zone)}
                  pathOf={(one) => pathOf("count", one)}
                />
              </ChartArea>
            )}
          </DashboardCard>
        ))}
      </div>
      <details className="rounded-lg border bg-raised px-3.5 py-3">
        <summary className="cursor-pointer font-semibold">The trend as a table</summary>
        <CardTable label={`By ${step}`} columns={columns} rows={trend} keyOf={({ from }) => from} />
      </details>
    </>
  );
}
