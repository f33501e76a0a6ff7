import dynamic from "next/dynamic";
import Link from "next/link";
import type { ReactNode } from "react";
import { partOf, Swatch, type Part } from "@/components/table/breakdown";
import { HistogramTable } from "@/components/table/histogram-table";
import { ChartArea } from "@/components/ui/chart-parts";
import { DashboardCard, EmptyCard } from "@/components/ui/dashboard-card";
import { severityTones } from "@/components/ui/severity-badge";
import { merged, stepOf, type Period } from "@/lib/client/histogram";
import { useAccount } from "@/lib/client/use-account";
import { severity, severityLabels } from "@/lib/model/incidents/incident";
import { incidentList } from "@/lib/model/incidents/incident-list";
import { isComplete } from "@/lib/model/lists/list";
import type { Overview } from "@/lib/model/overview/overview";
import { searchPath } from "@/lib/model/record-paths";
import { withPeriod } from "@/lib/model/search/edit";
import { formatCount } from "@/lib/model/text/words";

const IncidentChart = dynamic(async () => (await import("./incident-chart")).IncidentChart, {
  ssr: false,
});

const severities = severity.options.map((value) =>
  partOf(value, severityLabels[value], severityTones[value]),
);

export function IncidentsCard({ overview }: { overview: Overview }): ReactNode {
  const account = useAccount();
  const { cards } = overview;
  const buckets = overview.incidents ?? [];
  const whole = merged(buckets);
  const parts = severities.filter(({ value }) => whole.counts[value]);
  // The first bar is cut short by the start of the period.
  const last = buckets.at(-1);
  const title = `Incidents ${last ? `per ${stepOf(last)}` : "over time"}, by severity`;

  function pathOf({ value }: Part, period: Period): string {
    return searchPath("/incidents", withPeriod(`severity:${value}`, incidentList, period), account);
  }

  const legend = parts.map((part) => (
    <Link
      key={part.value}
      href={pathOf(part, whole)}
      prefetch={false}
      className="py-1 hover:underline"
    >
      <Swatch part={part} /> {part.label}{" "}
      <span className="font-medium text-ink">{formatCount(whole.counts[part.value] ?? 0)}</span>
    </Link>
  ));
  return (
    <DashboardCard title={title} aside={legend} missing={cards.incidents.incomplete}>
      {parts.length === 0 ? (
        <EmptyCard isKnown={isComplete(cards.incidents)}>No incident in this period</EmptyCard>
      ) : (
        <>
          <ChartArea>
            <IncidentChart buckets={buckets} parts={parts} pathOf={pathOf} />
          </ChartArea>
          <HistogramTable caption={title} buckets={buckets} parts={parts} />
        </>
      )}
    </DashboardCard>
  );
}
