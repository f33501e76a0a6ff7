import Link from "next/link";
import type { ReactNode } from "react";
import { Bar, BarChart, CartesianGrid, Tooltip, XAxis, YAxis, type BarShapeProps } from "recharts";
import type { Part } from "@/components/table/breakdown";
import {
  chartProps,
  ChartTooltip,
  countAxisProps,
  countLabelProps,
  gridProps,
  timeAxisProps,
} from "@/components/ui/chart-parts";
import { merged, type Bucket, type Period } from "@/lib/client/histogram";
import { useTimeZone } from "@/lib/client/use-time-zone";
import { formatPeriod, formatTick } from "@/lib/model/time/time-format";

interface Props {
  buckets: Bucket[];
  parts: Part[];
  pathOf: (part: Part, period: Period) => string;
}

export function IncidentChart({ buckets, parts, pathOf }: Props): ReactNode {
  const zone = useTimeZone();
  const whole = merged(buckets);
  const length = Date.parse(whole.to) - Date.parse(whole.from);
  const labelOf = (from: string): string => formatTick(Date.parse(from), length, zone);
  // A day's label goes under its first bar. The period's own first bar starts at any time.
  const ticks = buckets
    .map(({ from }) => from)
    .filter((from, index, all) => labelOf(from) !== labelOf(all[index - 1] ?? from));

  function tooltip(from: unknown): ReactNode {
    const bucket = buckets.find((bucket) => bucket.from === from);
    if (!bucket) return null;
    const title = formatPeriod(Date.parse(bucket.from), Date.parse(bucket.to), zone);
    return <ChartTooltip title={title} parts={parts} counts={bucket.counts} />;
  }

  function mark(part: Part, { x, y, width, height, originalDataIndex }: BarShapeProps): ReactNode {
    const bucket = buckets[originalDataIndex];
    if (!bucket?.counts[part.value]) return null;
    return (
      <Link href={pathOf(part, bucket)} prefetch={false} tabIndex={-1} className="hover:opacity-75">
        <rect x={x} y={y} width={width} height={height} fill={part.colour} />
      </Link>
    );
  }

  return (
    <BarChart {...chartProps} data={buckets} barCategoryGap="12%">
      <CartesianGrid {...gridProps} />
      <XAxis {...timeAxisProps} dataKey="from" ticks={ticks} tickFormatter={labelOf} />
      <YAxis {...countAxisProps} label={{ ...countLabelProps, value: "Incidents" }} />
      <Tooltip
        isAnimationActive={false}
        cursor={{ fill: "var(--color-hover)" }}
        content={({ label }) => tooltip(label)}
      />
      {parts.map((part) => (
        <Bar
          key={part.value}
          name={part.label}
          dataKey={({ counts }: Bucket) => counts[part.value] ?? 0}
          stackId="severity"
          isAnimationActive={false}
          shape={(shape: BarShapeProps) => <g>{mark(part, shape)}</g>}
        />
      ))}
    </BarChart>
  );
}
