import type { ReactNode } from "react";
import { CartesianGrid, Line, LineChart, Tooltip, XAxis, YAxis } from "recharts";
import {
  chartProps,
  ChartTooltip,
  countAxisProps,
  countLabelProps,
  gridProps,
  timeAxisProps,
} from "@/components/ui/chart-parts";
import type { RiskDashboard } from "@/lib/model/risk/risk";
import { formatDay, formatShortDay } from "@/lib/model/time/time-format";
import { atRiskParts, levelParts, withHoles } from "./levels";

export function TrendChart({ risk }: { risk: RiskDashboard }): ReactNode {
  const { trend } = risk;

  function tooltip(pointedAt: unknown): ReactNode {
    const day = trend.find(({ date }) => date === pointedAt);
    if (!day) return null;
    const { date, ...counts } = day;
    return <ChartTooltip title={formatDay(date)} parts={levelParts} counts={counts} />;
  }

  return (
    <LineChart {...chartProps} data={withHoles(risk)}>
      <CartesianGrid {...gridProps} />
      <XAxis {...timeAxisProps} dataKey="date" tickFormatter={formatShortDay} />
      <YAxis {...countAxisProps} label={{ ...countLabelProps, value: "Devices" }} />
      <Tooltip
        isAnimationActive={false}
        cursor={{ stroke: "var(--color-edge)" }}
        content={({ label }) => tooltip(label)}
      />
      {atRiskParts.toReversed().map(({ value, colour }) => (
        <Line
          key={value}
          dataKey={value}
          stroke={colour}
          strokeWidth={2}
          // A single day cannot be drawn as a line.
          dot={trend.length === 1}
          activeDot={{ stroke: "var(--color-raised)" }}
          isAnimationActive={false}
        />
      ))}
    </LineChart>
  );
}
