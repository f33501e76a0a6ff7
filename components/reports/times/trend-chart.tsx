import Link from "next/link";
import type { ReactNode } from "react";
import { CartesianGrid, Line, LineChart, Tooltip, XAxis, YAxis } from "recharts";
import { Swatch, type Part } from "@/components/table/breakdown";
import {
  chartProps,
  countAxisProps,
  countLabelProps,
  gridProps,
  timeAxisProps,
} from "@/components/ui/chart-parts";
import type { ClockTarget } from "@/lib/model/incidents/incident";
import type { TrendStep } from "@/lib/model/reports/response-times";
import { counted } from "@/lib/model/text/words";
import { Duration } from "./columns";

export type TrendLine = Part & { value: "median" | "p90" };

interface Props {
  trend: TrendStep[];
  target: ClockTarget;
  lines: TrendLine[];
  labelOf: (from: string) => string;
  pathOf: (step: TrendStep) => string;
}

const units = [
  { name: "Hours", seconds: 3_600 },
  { name: "Minutes", seconds: 60 },
];
const smallestUnit = { name: "Seconds", seconds: 1 };

export function TrendChart({ trend, target, lines, labelOf, pathOf }: Props): ReactNode {
  const longest = Math.max(...trend.map((step) => step[target].p90 ?? 0));
  const unit = units.find(({ seconds }) => longest >= 3 * seconds) ?? smallestUnit;

  function tooltip(from: unknown): ReactNode {
    const step = trend.find((one) => one.from === from);
    if (!step) return null;
    return (
      <div role="tooltip" className="floating min-w-44 space-y-1 px-2.5 py-2 text-small">
        <p className="font-medium">
          {labelOf(step.from)} · {counted(step[target].count, "time")}
        </p>
        {lines.map((line) => (
          <p key={line.value} className="flex items-center gap-1.5">
            <Swatch part={line} />
            <span className="flex-1 text-muted">{line.label}</span>
            <Duration seconds={step[target][line.value]} />
          </p>
        ))}
      </div>
    );
  }

  function mark(line: TrendLine, index: number, x?: number, y?: number): ReactNode {
    const step = trend[index];
    if (!step || step[target][line.value] === null) return null;
    return (
      <Link key={index} href={pathOf(step)} prefetch={false} tabIndex={-1}>
        <circle cx={x} cy={y} r={2.5} fill={line.colour} stroke="transparent" strokeWidth={12} />
      </Link>
    );
  }

  return (
    <LineChart {...chartProps} data={trend}>
      <CartesianGrid {...gridProps} />
      <XAxis {...timeAxisProps} dataKey="from" tickFormatter={labelOf} />
      <YAxis {...countAxisProps} label={{ ...countLabelProps, value: unit.name }} />
      <Tooltip
        isAnimationActive={false}
        cursor={{ stroke: "var(--color-edge)" }}
        content={({ label }) => tooltip(label)}
      />
      {lines.toReversed().map((line) => (
        <Line
          key={line.value}
          dataKey={(step: TrendStep) => {
            const seconds = step[target][line.value];
            return seconds === null ? null : seconds / unit.seconds;
          }}
          stroke={line.colour}
          strokeWidth={2}
          dot={({ index, cx, cy }) => mark(line, index, cx, cy)}
          activeDot={false}
          isAnimationActive={false}
        />
      ))}
    </LineChart>
  );
}
