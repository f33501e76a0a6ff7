// The figures that the table of groups and the trend's table share.
import type { ReactNode } from "react";
import type { CardColumn } from "@/components/ui/card-table";
import { Figure, FigureLink } from "@/components/ui/figure";
import { clockTarget, type ClockTarget } from "@/lib/model/incidents/incident";
import { formatDuration } from "@/lib/model/reports/pages/wording";
import type { TimesFigures } from "@/lib/model/reports/response-times";
import { formatCount } from "@/lib/model/text/words";

export const targetTitles: Record<ClockTarget, string> = {
  acknowledge: "To acknowledge",
  close: "To close",
};

/** Never in days, since 24 business hours are not one. */
export const formatTime = (seconds: number): string => formatDuration(seconds, true);

export function Duration({ seconds }: { seconds: number | null }): ReactNode {
  return seconds === null ? <Figure value={null} reason="No time yet" /> : formatTime(seconds);
}

export type LinkedCount = "count" | "missed" | "closedByRules";

/** Eight columns do not fit a narrow screen, which keeps the medians and the misses. */
export function figureColumns<Row extends TimesFigures>(
  pathOf: (count: LinkedCount, row: Row) => string,
): CardColumn<Row>[] {
  const className = "text-right align-middle";
  const linked = (count: LinkedCount, label: string, hidden = ""): CardColumn<Row> => ({
    label,
    className: `${className} ${hidden}`,
    cell: (row) => (
      <FigureLink value={row[count]} reason="" href={pathOf(count, row)} meaning={label} />
    ),
  });
  const times = clockTarget.options.flatMap((target): CardColumn<Row>[] => [
    {
      label: `Median ${targetTitles[target].toLowerCase()}`,
      className: `${className} w-22 @5xl:w-40`,
      cell: (row) => (
        <>
          <Duration seconds={row[target].median} />
          {row[target].count > 0 && (
            <span className="text-small text-muted @max-5xl:hidden">
              {" "}
              of {formatCount(row[target].count)}
            </span>
          )}
        </>
      ),
    },
    {
      label: `90% ${target === "close" ? "closed" : "acknowledged"} in`,
      className: `${className} @max-4xl:hidden`,
      cell: (row) => <Duration seconds={row[target].p90} />,
    },
  ]);
  return [
    linked("count", "Incidents", "@max-xl:hidden"),
    ...times,
    linked("missed", "Missed a target"),
    linked("closedByRules", "Closed by rules", "@max-4xl:hidden"),
  ];
}
