// What the charts share. Nothing here imports recharts, which only `next/dynamic` may load.
import type { ReactNode } from "react";
import { Swatch, type Part } from "@/components/table/breakdown";
import { formatCount } from "@/lib/model/text/words";

const text = { fill: "var(--color-muted)", fontSize: "var(--text-small)" };

export const chartProps = {
  responsive: true,
  // A table beside the chart serves screen readers.
  accessibilityLayer: false,
  style: { width: "100%", height: "100%" },
  margin: { top: 10, right: 20, bottom: 0, left: 0 },
};
export const gridProps = { vertical: false, stroke: "var(--color-line)" };

const axisProps = { axisLine: false, tickLine: false, tick: text };
export const timeAxisProps = {
  ...axisProps,
  height: 24,
  minTickGap: 32,
  interval: "equidistantPreserveStart",
} as const;
export const countAxisProps = {
  ...axisProps,
  width: 56,
  allowDecimals: false,
  tickFormatter: formatCount,
};
export const countLabelProps = {
  ...text,
  angle: -90,
  position: "insideLeft",
  offset: 6,
  style: { textAnchor: "middle" },
} as const;

/** Takes its room before the chart's code has arrived, so that nothing moves. */
export function ChartArea({ children }: { children: ReactNode }): ReactNode {
  return (
    <div aria-hidden className="relative min-h-52 flex-1 **:outline-none">
      <div className="absolute inset-0">{children}</div>
    </div>
  );
}

interface Props {
  title: string;
  parts: Part[];
  counts: Record<string, number>;
}

export function ChartTooltip({ title, parts, counts }: Props): ReactNode {
  return (
    <div role="tooltip" className="floating min-w-36 space-y-1 px-2.5 py-2 text-small">
      <p className="font-medium">{title}</p>
      {parts.map((part) => (
        <p key={part.value} className="flex items-center gap-1.5">
          <Swatch part={part} />
          <span className="flex-1 text-muted">{part.label}</span>
          {formatCount(counts[part.value] ?? 0)}
        </p>
      ))}
    </div>
  );
}
