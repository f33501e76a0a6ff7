"use client";

import dynamic from "next/dynamic";
import Link from "next/link";
import { parseAsNumberLiteral, useQueryState } from "nuqs";
import type { ReactNode } from "react";
import { partOf, Swatch, type Part } from "@/components/table/breakdown";
import { HistogramTable } from "@/components/table/histogram-table";
import { AccountName } from "@/components/ui/account-name";
import { CardTable, HostCell, useSpansAccounts, type CardColumn } from "@/components/ui/card-table";
import { ChartArea } from "@/components/ui/chart-parts";
import { CardPair, Cards, DashboardCard, EmptyCard } from "@/components/ui/dashboard-card";
import { DashboardFrame, dashboardRead } from "@/components/ui/dashboard-frame";
import { Expiry } from "@/components/ui/expiry";
import { FigureLink } from "@/components/ui/figure";
import { FigureCard } from "@/components/ui/figure-card";
import { MissingDataNote, useMissingDataReason } from "@/components/ui/missing-data-note";
import { PeriodButtons } from "@/components/ui/period-buttons";
import { RiskBadge } from "@/components/ui/risk-badge";
import { severityTones } from "@/components/ui/severity-badge";
import { Untrusted } from "@/components/ui/untrusted";
import { getOverview } from "@/lib/api/overview";
import { merged, stepOf, type Period } from "@/lib/client/histogram";
import { useAccount, withAccount } from "@/lib/client/use-account";
import { useApiQuery } from "@/lib/client/use-api-query";
import { severity, severityLabels } from "@/lib/model/incidents/incident";
import { incidentList } from "@/lib/model/incidents/incident-list";
import { isComplete, keyOf } from "@/lib/model/lists/list";
import {
  concern,
  concerns,
  dashboards,
  LICENCE_WARNING_DAYS,
  type Concern,
  type Overview,
} from "@/lib/model/overview/overview";
import { searchPath } from "@/lib/model/record-paths";
import { withPeriod } from "@/lib/model/search/edit";
import { quote } from "@/lib/model/search/tokens";
import { counted, formatCount } from "@/lib/model/text/words";
import { AccountsCard } from "./accounts-card";
import { DetectionsCard } from "./detections-card";

const periods = [1, 7, 30] as const;
const period = parseAsNumberLiteral(periods).withDefault(7).withOptions({ history: "push" });

const colours: Record<Concern, string> = {
  criticalIncidents: "text-danger",
  approvals: "text-accent",
  overdueIsolations: "text-warning",
  unprotectedDevices: "text-warning",
  unmanagedDevices: "text-caution",
};

function AttentionCards({ overview }: { overview: Overview }): ReactNode {
  const account = useAccount();
  return (
    <section
      aria-label="Needs attention now"
      className="grid grid-cols-2 gap-3 @max-4xl:*:first:col-span-2 @4xl:grid-cols-5"
    >
      {concern.options.map((name) => {
        const { label, path, q } = concerns[name];
        const value = overview.attention[name];
        const missing = overview.cards[name].incomplete;
        return (
          <FigureCard
            key={name}
            label={label}
            value={value}
            colour={value ? colours[name] : undefined}
            href={searchPath(path, q, account)}
            missing={missing}
          >
            <MissingDataNote missing={missing} />
          </FigureCard>
        );
      })}
    </section>
  );
}

type Row = NonNullable<Overview["affectedDevices"]>[number];

function AffectedCard({ overview }: { overview: Overview }): ReactNode {
  const { since, affectedDevices, cards } = overview;
  const missing = cards.affectedDevices.incomplete;
  const reason = useMissingDataReason(missing);

  const countColumn = (label: string, list: "incidents" | "events"): CardColumn<Row> => ({
    label,
    className: "w-16 text-right",
    cell: (row) => (
      <FigureLink
        value={row[list]}
        reason={reason}
        href={searchPath(`/${list}`, `device:${quote(row.id)} after:${since}`, row.account)}
        meaning={label}
      />
    ),
  });
  const columns: CardColumn<Row>[] = [
    { label: "Device", cell: (row) => <HostCell device={row} /> },
    { label: "Risk", className: "w-20", cell: ({ risk }) => <RiskBadge level={risk} /> },
    countColumn("Incidents", "incidents"),
    countColumn("Events", "events"),
  ];
  return (
    <DashboardCard title="Most affected devices" missing={missing}>
      {affectedDevices?.length ? (
        <CardTable label="Devices" columns={columns} rows={affectedDevices} keyOf={keyOf} />
      ) : (
        <EmptyCard isKnown={isComplete(cards.affectedDevices)}>
          No device had an incident or an event in this period
        </EmptyCard>
      )}
    </DashboardCard>
  );
}

function EndingLicencesCard({ overview }: { overview: Overview }): ReactNode {
  const { cards } = overview;
  const licences = overview.endingLicences ?? [];
  const absence = isComplete(cards.endingLicences)
    ? `None ends within ${LICENCE_WARNING_DAYS} days`
    : "— Not known";
  const spansAccounts = useSpansAccounts();
  return (
    <DashboardCard
      title="Licences near their end"
      missing={cards.endingLicences.incomplete}
      aside={licences.length === 0 && absence}
    >
      {licences.length > 0 && (
        <ul className="max-h-52 overflow-y-auto">
          {licences.map(({ account, product, amount, expires }, index) => (
            <li key={index} className="flex items-center gap-3 border-t py-1.5">
              <div className="min-w-0 flex-1 wrap-anywhere">
                <Link
                  href={withAccount("/devices/deploy", account)}
                  prefetch={false}
                  className="font-medium text-accent hover:underline"
                >
                  <Untrusted>{product}</Untrusted>
                </Link>
                <p className="flex flex-wrap gap-x-2 text-small text-muted">
                  {amount !== null && <span>{counted(amount, "licence")}</span>}
                  {spansAccounts && <AccountName id={account} />}
                </p>
              </div>
              <span className="text-muted">
                <Expiry expires={expires} />
              </span>
            </li>
          ))}
        </ul>
      )}
    </DashboardCard>
  );
}

const IncidentChart = dynamic(async () => (await import("./incident-chart")).IncidentChart, {
  ssr: false,
});

const severities = severity.options.map((value) =>
  partOf(value, severityLabels[value], severityTones[value]),
);

function IncidentsCard({ overview }: { overview: Overview }): ReactNode {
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

export function OverviewScreen(): ReactNode {
  const [days, setDays] = useQueryState("days", period);
  const spansAccounts = useSpansAccounts();
  const reading = useApiQuery(
    getOverview,
    { query: { account: useAccount(), days } },
    { ...dashboardRead, follows: dashboards.overview },
  );
  return (
    <DashboardFrame
      title="Overview"
      name={dashboards.overview}
      reading={reading}
      controls={
        <PeriodButtons periods={periods} chosen={days} onChoose={(days) => void setDays(days)} />
      }
    >
      {(overview) => (
        <Cards>
          <AttentionCards overview={overview} />
          <EndingLicencesCard overview={overview} />
          {spansAccounts && <AccountsCard overview={overview} />}
          <CardPair>
            <IncidentsCard overview={overview} />
            <AffectedCard overview={overview} />
          </CardPair>
          <DetectionsCard overview={overview} />
        </Cards>
      )}
    </DashboardFrame>
  );
}
