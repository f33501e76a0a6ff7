import type { ReactNode } from "react";
import { Bar, BarChart, CartesianGrid, Tooltip, XAxis, YAxis } from "recharts";
import { partOf } from "@/components/table/breakdown";
import {
  chartProps,
  ChartTooltip,
  countAxisProps,
  gridProps,
  timeAxisProps,
} from "@/components/ui/chart-parts";
import { DAY } from "@/lib/model/time/time";
import { formatDate, formatTick } from "@/lib/model/time/time-format";

export interface DailyCounts {
  /** What is counted: "Matches". */
  label: string;
  /** Each day is in UTC, as in "2026-03-01". */
  days: { day: string; count: number }[];
}

export function DailyBars({ label, days }: DailyCounts): ReactNode {
  const part = partOf("count", label);

  function tooltip(pointedAt: unknown): ReactNode {
    const found = days.find(({ day }) => day === pointedAt);
    if (!found) return null;
    const title = `${formatDate(Date.parse(found.day), "UTC")} (UTC)`;
    return <ChartTooltip title={title} parts={[part]} counts={{ count: found.count }} />;
  }

  return (
    <BarChart {...chartProps} data={days} barCategoryGap="12%">
      <CartesianGrid {...gridProps} />
      <XAxis
        {...timeAxisProps}
        dataKey="day"
        tickFormatter={(day: string) => formatTick(Date.parse(day), days.length * DAY, "UTC")}
      />
      <YAxis {...countAxisProps} width="auto" />
      <Tooltip
        isAnimationActive={false}
        cursor={{ fill: "var(--color-hover)" }}
        content={(pointed) => tooltip(pointed.label)}
      />
      <Bar dataKey="count" fill={part.colour} radius={2} isAnimationActive={false} />
    </BarChart>
  );
}
