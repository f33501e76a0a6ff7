"use client";

import { SlidersHorizontal } from "lucide-react";
import dynamic from "next/dynamic";
import Link from "next/link";
import type { ReactNode } from "react";
import { Swatch } from "@/components/table/breakdown";
import { FilterButton } from "@/components/table/filter-button";
import { Badge } from "@/components/ui/badge";
import { buttonStyle } from "@/components/ui/button";
import { CardTable, HostCell, type CardColumn } from "@/components/ui/card-table";
import { ChartArea } from "@/components/ui/chart-parts";
import {
  CardNote,
  CardPair,
  Cards,
  DashboardCard,
  EmptyCard,
} from "@/components/ui/dashboard-card";
import { DashboardFrame, dashboardRead } from "@/components/ui/dashboard-frame";
import { FigureLink } from "@/components/ui/figure";
import { FigureCard } from "@/components/ui/figure-card";
import { Menu, MenuChoices } from "@/components/ui/menu";
import { MissingDataNote, useMissingDataReason } from "@/components/ui/missing-data-note";
import { PeriodButtons } from "@/components/ui/period-buttons";
import { RiskBadge, riskTone } from "@/components/ui/risk-badge";
import { TextLink } from "@/components/ui/text-link";
import { VendorText } from "@/components/ui/vendor-text";
import { getRisk } from "@/lib/api/risk/risk";
import { withAccount } from "@/lib/client/use-account";
import { useApiQuery } from "@/lib/client/use-api-query";
import { deviceLabels } from "@/lib/model/devices/device";
import { openIncidentsQuery } from "@/lib/model/incidents/incident-list";
import { isComplete, keyOf } from "@/lib/model/lists/list";
import { dashboards } from "@/lib/model/overview/overview";
import { searchPath } from "@/lib/model/record-paths";
import type { RiskDashboard, RiskLevel, RiskNarrowing } from "@/lib/model/risk/risk";
import { quote } from "@/lib/model/search/tokens";
import { counted, formatCount, labelOf } from "@/lib/model/text/words";
import { formatDay, formatShortDay } from "@/lib/model/time/time-format";
import { FactorsCard } from "./factors-card";
import { atRiskParts, levelParts, withHoles, type DayOrHole } from "./levels";
import { riskPeriods, useRiskView } from "./use-risk-view";

function NarrowingMenu({ field, all }: { field: keyof RiskNarrowing; all: string }): ReactNode {
  const { narrowing, narrow } = useRiskView();
  const chosen = narrowing[field];
  const choices = Object.entries({ "": all, ...deviceLabels[field] }).map(([value, label]) => ({
    value,
    label,
  }));
  const trigger = (
    <FilterButton isInUse={chosen !== undefined}>
      {chosen === undefined ? all : labelOf(deviceLabels[field], chosen)}
    </FilterButton>
  );
  return (
    <Menu trigger={trigger}>
      <MenuChoices
        choices={choices}
        chosen={chosen ?? ""}
        onChoose={(value) => narrow(field, value || null)}
      />
    </Menu>
  );
}

function deviceCount({ levels, unassessed, cards }: RiskDashboard): string | undefined {
  const total = Object.values(levels).reduce<number>(
    (sum, count) => sum + (count ?? 0),
    unassessed,
  );
  return isComplete(cards.levels) ? counted(total, "device") : undefined;
}

const TrendChart = dynamic(async () => (await import("./trend-chart")).TrendChart, { ssr: false });

const title = "Devices at risk, by day";

const columns: CardColumn<DayOrHole>[] = [
  { label: "Day", cell: ({ date }) => formatDay(date) },
  ...levelParts.map(({ value, label }) => ({
    label,
    cell: (day: DayOrHole) => day[value] ?? "Not read",
  })),
];

const legend = atRiskParts.map((part) => (
  <span key={part.value} aria-hidden>
    <Swatch part={part} /> {part.label}
  </span>
));

function TrendCard({ risk }: { risk: RiskDashboard }): ReactNode {
  const { trend, trendHoles, trendNote, cards } = risk;
  const { isNarrowed, days } = useRiskView();
  return (
    <DashboardCard
      title={title}
      aside={trend.length > 0 && legend}
      missing={cards.trend.incomplete}
    >
      {trend.length === 0 ? (
        <EmptyCard isKnown={isComplete(cards.trend)}>The vendor has no history yet</EmptyCard>
      ) : (
        <>
          <ChartArea>
            <TrendChart risk={risk} />
          </ChartArea>
          <div className="sr-only">
            <CardTable
              label={title}
              columns={columns}
              rows={withHoles(risk)}
              keyOf={({ date }) => date}
            />
          </div>
          <CardNote>
            {isNarrowed && (
              <span className="font-medium text-ink">
                The trend is for all devices, of every type and platform.{" "}
              </span>
            )}
            {days > 30 && "Days before the last 30 are from Parapet’s daily snapshots. "}
            {trendHoles.length > 0 &&
              `The lines break at ${counted(trendHoles.length, "day that was", "days that were")} not read. `}
            {trendNote && `${trendNote} `}
            Only totals are kept for past days, so you cannot open their devices.
          </CardNote>
        </>
      )}
    </DashboardCard>
  );
}

type Row = RiskDashboard["fixFirst"][number];

/** "3 critical": how many factors of its worst severity a device has. */
function WorstFactors({ row: { level, counts } }: { row: Row }): ReactNode {
  const worst = (["critical", "high", "medium"] as const).find((severity) => counts[severity] > 0);
  if (!worst) return <RiskBadge level={level} />;
  return (
    <Badge tone={riskTone(worst)}>
      {counts[worst]} {worst}
    </Badge>
  );
}

function FixFirstCard({ risk: { fixFirst, cards } }: { risk: RiskDashboard }): ReactNode {
  const reason = useMissingDataReason(cards.fixFirst.incomplete);
  const columns: CardColumn<Row>[] = [
    { label: "Device", cell: (row) => <HostCell device={row} /> },
    {
      label: "Open incidents",
      className: "w-26 text-right @max-md:w-18",
      cell: ({ account, id, openIncidents }) => (
        <FigureLink
          value={openIncidents}
          reason={reason}
          href={searchPath("/incidents", `${openIncidentsQuery} onDevice:${quote(id)}`, account)}
          meaning="Open incidents"
        />
      ),
    },
    { label: "Factors", className: "w-22 text-right", cell: (row) => <WorstFactors row={row} /> },
  ];
  return (
    <DashboardCard title="Devices to fix first" missing={cards.fixFirst.incomplete}>
      {fixFirst.length === 0 ? (
        <EmptyCard isKnown={isComplete(cards.fixFirst)}>No device is known to be at risk</EmptyCard>
      ) : (
        <CardTable label="Devices" columns={columns} rows={fixFirst} keyOf={keyOf} />
      )}
    </DashboardCard>
  );
}

/** "38 more than on 26 Nov". With an account missing from either, the two cannot be compared. */
function changeOf(
  { levels, trend, trendNote, cards }: RiskDashboard,
  level: RiskLevel,
): string | null {
  const [first] = trend;
  const now = levels[level];
  const hasMissingData = cards.levels.incomplete.length + cards.trend.incomplete.length > 0;
  if (now === null || !first || hasMissingData || trendNote !== null) return null;
  const change = now - first[level];
  const day = trend.length > 100 ? formatDay(first.date) : formatShortDay(first.date);
  if (change === 0) return `As many as on ${day}`;
  return `${formatCount(Math.abs(change))} ${change > 0 ? "more" : "fewer"} than on ${day}`;
}

function LevelCards({ risk }: { risk: RiskDashboard }): ReactNode {
  const { isNarrowed, devicesPath } = useRiskView();
  const { levels, unassessed, levelsNote } = risk;
  const missing = risk.cards.levels.incomplete;
  return (
    <section aria-label="Devices by risk level" className="space-y-1.5">
      <div className="grid grid-cols-2 gap-3 @3xl:grid-cols-4">
        {levelParts.map((part) => {
          const change = isNarrowed ? null : changeOf(risk, part.value);
          return (
            <FigureCard
              key={part.value}
              label={part.label}
              mark={<Swatch part={part} />}
              value={levels[part.value]}
              href={devicesPath(`risk:${part.value}`)}
              missing={missing}
            >
              {change && <CardNote>{change}</CardNote>}
            </FigureCard>
          );
        })}
      </div>
      <MissingDataNote missing={missing} />
      {(unassessed > 0 || levelsNote) && (
        <CardNote>
          {unassessed > 0 && (
            <>
              The risk of{" "}
              <TextLink href={devicesPath("risk:unknown")}>
                {counted(unassessed, "device")}
              </TextLink>{" "}
              is not known.{" "}
            </>
          )}
          <VendorText>{levelsNote}</VendorText>
        </CardNote>
      )}
    </section>
  );
}

export function RiskScreen(): ReactNode {
  const { account, days, narrowing, setDays } = useRiskView();
  const reading = useApiQuery(
    getRisk,
    { query: { account, days, ...narrowing } },
    { ...dashboardRead, follows: dashboards.risk },
  );
  const controls = (
    <>
      <NarrowingMenu field="type" all="All types" />
      <NarrowingMenu field="platform" all="All platforms" />
      <PeriodButtons periods={riskPeriods} chosen={days} onChoose={setDays} />
      <Link href={withAccount("/risk/settings", account)} className={buttonStyle()}>
        <SlidersHorizontal />
        Risk settings
      </Link>
    </>
  );
  return (
    <DashboardFrame
      title="Risk"
      name={dashboards.risk}
      reading={reading}
      summary={reading.data && deviceCount(reading.data)}
      controls={controls}
    >
      {(risk) => (
        <Cards>
          <LevelCards risk={risk} />
          <CardPair>
            <TrendCard risk={risk} />
            <FixFirstCard risk={risk} />
          </CardPair>
          <FactorsCard risk={risk} />
        </Cards>
      )}
    </DashboardFrame>
  );
}
