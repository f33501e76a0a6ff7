import dynamic from "next/dynamic";
import Link from "next/link";
import type { ReactNode } from "react";
import { partOf, Swatch, type Part } from "@/components/table/breakdown";
import { HistogramTable } from "@/components/table/histogram-table";
import { ChartArea } from "@/components/ui/chart-parts";
import { EmptyCard } from "@/components/ui/dashboard-card";
import { Figure, FigureLink } from "@/components/ui/figure";
import { useMissingDataReason } from "@/components/ui/missing-data-note";
import { severityTones } from "@/components/ui/severity-badge";
import { VendorText } from "@/components/ui/vendor-text";
import { getHappenedSince } from "@/lib/api/overview";
import { merged, stepOf, type Period } from "@/lib/client/histogram";
import { useAccount } from "@/lib/client/use-account";
import { useApiQuery } from "@/lib/client/use-api-query";
import { severity, severityLabels } from "@/lib/model/incidents/incident";
import { incidentList } from "@/lib/model/incidents/incident-list";
import { isComplete } from "@/lib/model/lists/list";
import {
  happening,
  happenings,
  type HappenedSince,
  type Happening,
} from "@/lib/model/overview/since";
import { searchPath } from "@/lib/model/record-paths";
import { withPeriod } from "@/lib/model/search/edit";
import { formatCount } from "@/lib/model/text/words";
import { overviewRead, ReadCard } from "./read-card";
import type { Since } from "./since-menu";

const IncidentChart = dynamic(async () => (await import("./incident-chart")).IncidentChart, {
  ssr: false,
});

const severities = severity.options.map((value) =>
  partOf(value, severityLabels[value], severityTones[value]),
);

function NewIncidents({ happened }: { happened: HappenedSince }): ReactNode {
  const account = useAccount();
  const buckets = happened.incidents;
  const whole = merged(buckets);
  const parts = severities.filter(({ value }) => whole.counts[value]);
  // The first bar is cut short by the start of the period.
  const last = buckets.at(-1);
  if (!last || parts.length === 0)
    return <EmptyCard isKnown={isComplete(happened)}>No new incident</EmptyCard>;
  const title = `Incidents per ${stepOf(last)}, by severity`;

  function pathOf({ value }: Part, period: Period): string {
    return searchPath("/incidents", withPeriod(`severity:${value}`, incidentList, period), account);
  }

  return (
    <>
      <div className="flex flex-wrap items-center gap-x-3 text-small text-muted">
        <h3 className="mr-auto">{title}</h3>
        {parts.map((part) => (
          <Link
            key={part.value}
            href={pathOf(part, whole)}
            prefetch={false}
            className="py-1 hover:underline"
          >
            <Swatch part={part} /> {part.label}{" "}
            <span className="font-medium text-ink">
              {formatCount(whole.counts[part.value] ?? 0)}
            </span>
          </Link>
        ))}
      </div>
      <ChartArea>
        <IncidentChart buckets={buckets} parts={parts} pathOf={pathOf} />
      </ChartArea>
      <HistogramTable caption={title} buckets={buckets} parts={parts} />
    </>
  );
}

const lesser: Happening[] = ["closedAtVendor", "responsesByRules", "responsesByPeople"];
const headlines = happening.options.filter((name) => !lesser.includes(name));

function Happened({ happened }: { happened: HappenedSince }): ReactNode {
  const { since, figures, incomplete } = happened;
  const account = useAccount();
  const reason = useMissingDataReason(incomplete);
  const hrefOf = (name: Happening): string =>
    searchPath(happenings[name].path, happenings[name].q(since), account);
  return (
    <>
      <div className="grid grid-cols-2 gap-x-3 gap-y-2 @xl:grid-cols-5">
        {headlines.map((name) => (
          <Link key={name} href={hrefOf(name)} prefetch={false} className="group">
            <span className="block text-muted group-hover:underline">{happenings[name].label}</span>
            <span className="block text-display font-semibold">
              <Figure value={figures[name]} reason={reason} />
            </span>
          </Link>
        ))}
      </div>
      <NewIncidents happened={happened} />
      <dl className="flex flex-wrap gap-x-6 border-t pt-1.5 text-small text-muted">
        {lesser.map((name) => (
          <div key={name} className="flex items-baseline">
            <dt>
              <VendorText>{happenings[name].label}</VendorText>
            </dt>
            <dd className="min-w-6 text-right">
              <FigureLink
                value={figures[name]}
                reason={reason}
                href={hrefOf(name)}
                meaning={happenings[name].label}
              />
            </dd>
          </div>
        ))}
      </dl>
    </>
  );
}

export function SinceCard({ since: { time, label, isLastVisit } }: { since: Since }): ReactNode {
  const reading = useApiQuery(
    getHappenedSince,
    { query: { account: useAccount(), since: time ?? "" } },
    { ...overviewRead, enabled: time !== undefined },
  );
  return (
    <ReadCard
      title={label}
      what="what happened"
      aside={isLastVisit && "Your last visit"}
      missing={reading.data?.incomplete ?? []}
      reading={reading}
    >
      {(happened) => <Happened happened={happened} />}
    </ReadCard>
  );
}
