import type { ReactNode } from "react";
import { CardTable, type CardColumn } from "@/components/ui/card-table";
import { CardNote, DashboardCard, EmptyCard } from "@/components/ui/dashboard-card";
import { FigureLink } from "@/components/ui/figure";
import { useMissingDataReason } from "@/components/ui/missing-data-note";
import { TextLink } from "@/components/ui/text-link";
import { useAccount } from "@/lib/client/use-account";
import { eventTypeLabels } from "@/lib/model/events/event";
import { isComplete } from "@/lib/model/lists/list";
import {
  detectionMeasure,
  detectionQuery,
  type Detection,
  type DetectionMeasure,
  type Overview,
} from "@/lib/model/overview/overview";
import { searchPath } from "@/lib/model/record-paths";
import { formatCount } from "@/lib/model/text/words";

const measureLabels: Record<DetectionMeasure, string> = {
  count: "Detected",
  ran: "Ran",
  reachedData: "Reached data",
};

interface Props {
  overview: Overview;
  row: Detection;
  measure: DetectionMeasure;
}

function Measure({ overview: { since, cards }, row, measure }: Props): ReactNode {
  const href = searchPath("/events", detectionQuery(row.type, measure, since), useAccount());
  const missingDataReason = useMissingDataReason(cards.detections.incomplete);
  const [value, listed] = [row[measure], row.listed[measure]];
  return (
    <div className="flex flex-row-reverse flex-wrap items-baseline gap-x-2">
      <FigureLink
        value={value}
        reason={
          isComplete(cards.detections) ? "The vendor does not count this." : missingDataReason
        }
        href={href}
        meaning={`${eventTypeLabels[row.type]}, ${measureLabels[measure].toLowerCase()}`}
      />
      {listed !== (value ?? 0) && (
        <span className="text-small text-muted">
          {value === null ? (
            <TextLink href={href}>{formatCount(listed)}</TextLink>
          ) : (
            formatCount(listed)
          )}{" "}
          listed
        </span>
      )}
    </div>
  );
}

function Kinds({ label, of }: { label: string; of: Detection[] }): ReactNode {
  if (of.length === 0) return null;
  return (
    <CardNote>
      {label}: {of.map(({ type }) => eventTypeLabels[type]).join(", ")}.
    </CardNote>
  );
}

export function DetectionsCard({ overview }: { overview: Overview }): ReactNode {
  const { detections, difference, cards } = overview;
  const seen = detections.filter(({ count, listed }) => (count ?? 0) + listed.count > 0);
  const unseen = detections.filter((kind) => !seen.includes(kind));
  // The upstream says of only a few kinds whether they ran.
  const programs = seen.filter(({ ran, reachedData }) => (ran ?? reachedData) !== null);
  const others = seen.filter((kind) => !programs.includes(kind));
  const columns: CardColumn<Detection>[] = [
    { label: "Kind", className: "w-1/3", cell: ({ type }) => eventTypeLabels[type] },
    ...detectionMeasure.options.map((measure) => ({
      label: measureLabels[measure],
      className: "text-right",
      cell: (row: Detection) => <Measure overview={overview} row={row} measure={measure} />,
    })),
  ];
  return (
    <DashboardCard title="Detections by kind" missing={cards.detections.incomplete}>
      {seen.length === 0 ? (
        <EmptyCard isKnown={isComplete(cards.detections)}>No detection in this period</EmptyCard>
      ) : (
        <>
          <div className="grid grid-cols-1 items-start gap-x-10 gap-y-3 @4xl:grid-cols-2">
            {programs.length > 0 && (
              <CardTable
                label="Detections"
                columns={columns}
                rows={programs}
                keyOf={({ type }) => type}
              />
            )}
            {others.length > 0 && (
              <div>
                <h3 className="py-1 text-small font-medium text-muted">
                  With no count of how many ran
                </h3>
                <dl className="gap-x-10 @lg:columns-2">
                  {others.map((row) => (
                    <div
                      key={row.type}
                      className="flex min-h-9 break-inside-avoid items-center justify-between gap-2 border-t"
                    >
                      <dt>{eventTypeLabels[row.type]}</dt>
                      <dd>
                        <Measure overview={overview} row={row} measure="count" />
                      </dd>
                    </div>
                  ))}
                </dl>
              </div>
            )}
          </div>
          <Kinds label="None detected" of={unseen.filter(({ count }) => count === 0)} />
          <Kinds label="Not known" of={unseen.filter(({ count }) => count === null)} />
          {difference && <CardNote>{difference}</CardNote>}
        </>
      )}
    </DashboardCard>
  );
}
