"use client";

import { useState, type ReactNode } from "react";
import { FilterButton } from "@/components/table/filter-button";
import { AccountName } from "@/components/ui/account-name";
import { CardTable } from "@/components/ui/card-table";
import { CsvLink } from "@/components/ui/csv-link";
import { CardNote, Cards, DashboardCard, EmptyCard } from "@/components/ui/dashboard-card";
import { DashboardFrame, dashboardRead } from "@/components/ui/dashboard-frame";
import { FigureCard } from "@/components/ui/figure-card";
import { Menu, MenuChoices } from "@/components/ui/menu";
import { MissingDataNote } from "@/components/ui/missing-data-note";
import { PeriodButtons } from "@/components/ui/period-buttons";
import { TextLink } from "@/components/ui/text-link";
import { Untrusted } from "@/components/ui/untrusted";
import { getResponseTimes } from "@/lib/api/reports/response-times";
import { urlOf } from "@/lib/api/route";
import { useAccount } from "@/lib/client/use-account";
import { useApiQuery } from "@/lib/client/use-api-query";
import { useHydrated } from "@/lib/client/use-hydrated";
import { clockTarget, severityLabels } from "@/lib/model/incidents/incident";
import { incidentList } from "@/lib/model/incidents/incident-list";
import { isComplete } from "@/lib/model/lists/list";
import { figureOf } from "@/lib/model/overview/figures";
import { searchPath } from "@/lib/model/record-paths";
import {
  grouping,
  timesSearch,
  UNASSIGNED,
  type Grouping,
  type ResponseTimes,
  type ResponseTimesPage,
} from "@/lib/model/reports/response-times";
import { counted, formatCount, humanize, labelOf } from "@/lib/model/text/words";
import { Duration, figureColumns, formatTime, targetTitles } from "./columns";
import { Definitions } from "./definitions";
import { TrendCards } from "./trend-cards";
import { isDay, useTimesView } from "./use-times-view";

interface Props {
  times: ResponseTimesPage;
}

function Headline({ times }: Props): ReactNode {
  const { overall, withoutClock, incomplete } = times;
  const account = useAccount();
  const pathOf = (count: Parameters<typeof timesSearch>[0]): string =>
    searchPath("/incidents", timesSearch(count, times), account);
  return (
    <section aria-label="The whole period" className="space-y-1.5">
      <div className="grid grid-cols-2 gap-3 @3xl:grid-cols-4">
        <FigureCard
          label="Incidents"
          value={figureOf(overall.count, times)}
          href={pathOf("count")}
          missing={incomplete}
        >
          {overall.count > 0 && (
            <CardNote>{formatCount(overall.closedByRules)} closed by rules</CardNote>
          )}
        </FigureCard>
        {clockTarget.options.map((target) => {
          const { median, p90, count } = overall[target];
          const label = `Median ${targetTitles[target].toLowerCase()}`;
          return (
            <div
              key={target}
              role="group"
              aria-label={label}
              className="min-w-0 rounded-lg border bg-raised px-3.5 py-3"
            >
              <p className="truncate text-muted @max-md:text-small/5">{label}</p>
              <p className="mt-1 text-display font-semibold">
                <Duration seconds={median} />
              </p>
              {p90 !== null && (
                <CardNote>
                  90% of {formatCount(count)} within {formatTime(p90)}
                </CardNote>
              )}
            </div>
          );
        })}
        <FigureCard
          label="Missed a target"
          value={figureOf(overall.missed, times)}
          colour={overall.missed > 0 ? "text-danger" : undefined}
          href={pathOf("missed")}
          missing={incomplete}
        >
          {overall.missed > 0 && (
            <CardNote>
              {formatCount(overall.acknowledge.missed)} to acknowledge,{" "}
              {formatCount(overall.close.missed)} to close
            </CardNote>
          )}
        </FigureCard>
      </div>
      <MissingDataNote missing={incomplete} />
      {withoutClock > 0 && (
        <CardNote>
          The figures leave out{" "}
          <TextLink href={pathOf("withoutClock")}>{counted(withoutClock, "incident")}</TextLink>{" "}
          with no clock, from before Parapet was watching.
        </CardNote>
      )}
    </section>
  );
}

function GroupName({ by, name }: { by: Grouping; name: string }): ReactNode {
  if (by === "account") return <AccountName id={name} />;
  if (by === "severity") return labelOf(severityLabels, name);
  return name === UNASSIGNED ? "Unassigned" : <Untrusted>{name}</Untrusted>;
}

function GroupsCard({ times }: Props): ReactNode {
  const { by, items } = times;
  const account = useAccount();
  const title = `By ${by}`;
  const columns = [
    {
      label: humanize(by),
      className: "truncate @4xl:w-44",
      cell: ({ key }: ResponseTimes) => <GroupName by={by} name={key} />,
    },
    ...figureColumns<ResponseTimes>((count, { key }) =>
      searchPath("/incidents", timesSearch(count, times, { by, key }), account),
    ),
  ];
  return (
    <DashboardCard title={title}>
      {items.length === 0 ? (
        <EmptyCard isKnown={isComplete(times)}>
          No incident with a clock was detected in this period
        </EmptyCard>
      ) : (
        <CardTable label={title} columns={columns} rows={items} keyOf={({ key }) => key} />
      )}
    </DashboardCard>
  );
}

interface DayProps {
  label: string;
  day: string;
  max: string;
  onChoose: (day: string) => void;
}

function DayField({ label, day, max, onChoose }: DayProps): ReactNode {
  const [unfinished, setUnfinished] = useState<string>();
  const isHydrated = useHydrated();
  return (
    <label className="flex items-center gap-1.5 text-muted">
      {label}
      <input
        type="date"
        className="h-7.5 field px-2 text-ink @max-md:w-29 @max-md:px-1"
        max={max}
        disabled={!isHydrated}
        value={unfinished ?? day}
        onBlur={() => setUnfinished(undefined)}
        onChange={({ target: { value } }) => {
          setUnfinished(isDay(value) ? undefined : value);
          if (isDay(value)) onChoose(value);
        }}
      />
    </label>
  );
}

const periods = [7, 30, 90];
const groupings = grouping.options.map((value) => ({ value, label: `By ${value}` }));

export function TimesScreen(): ReactNode {
  const { first, last, today, recentDays, query, set, setRecentDays } = useTimesView();
  const reading = useApiQuery(getResponseTimes, { query }, dashboardRead);
  const controls = (
    <>
      <Menu trigger={<FilterButton isInUse={false}>By {query.by}</FilterButton>}>
        <MenuChoices
          choices={groupings}
          chosen={query.by}
          onChoose={(by) => set({ by: grouping.parse(by) })}
        />
      </Menu>
      <PeriodButtons periods={periods} chosen={recentDays} onChoose={setRecentDays} />
      <DayField label="From" day={first} max={last} onChoose={(from) => set({ from })} />
      <DayField label="To" day={last} max={today} onChoose={(to) => set({ to })} />
      <CsvLink
        href={urlOf(getResponseTimes, { query: { ...query, format: "csv" } })}
        labelClassName="@max-md:sr-only"
      />
    </>
  );
  return (
    <DashboardFrame
      title="Response times"
      name={incidentList.name}
      reading={reading}
      controls={controls}
    >
      {(times) => (
        <Cards>
          <Headline times={times} />
          {times.overall.count > 0 && <TrendCards times={times} />}
          <GroupsCard times={times} />
          <Definitions />
        </Cards>
      )}
    </DashboardFrame>
  );
}
