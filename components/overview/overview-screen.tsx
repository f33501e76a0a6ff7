"use client";

import { parseAsNumberLiteral, useQueryState } from "nuqs";
import type { ReactNode } from "react";
import { CardPair, Cards } from "@/components/ui/dashboard-card";
import { DashboardFrame } from "@/components/ui/dashboard-frame";
import { ShowsFirstSync } from "@/components/ui/missing-data-note";
import { PeriodButtons } from "@/components/ui/period-buttons";
import { SegmentedBar } from "@/components/ui/segmented-bar";
import { getNeeds, getOverview } from "@/lib/api/overview";
import { useCan } from "@/lib/client/me";
import { useAccount } from "@/lib/client/use-account";
import { useApiQuery } from "@/lib/client/use-api-query";
import type { Needs } from "@/lib/model/overview/needs";
import { dashboards } from "@/lib/model/overview/overview";
import { AccountsCard } from "./accounts-card";
import { DetectionsCard } from "./detections-card";
import { FixFirstCard } from "./fix-first-card";
import { AffectedCard, EndingLicencesCard } from "./fleet-cards";
import { NeedsCard } from "./needs-card";
import { overviewRead } from "./read-card";
import { ShiftNoteCard, WriteShiftNote } from "./shift-note";
import { SinceCard } from "./since-card";
import { SinceMenu, useSince } from "./since-menu";

const periods = [1, 7, 30] as const;
const period = parseAsNumberLiteral(periods).withDefault(7).withOptions({ history: "push" });

function FirstSync({ done, total }: NonNullable<Needs["firstSync"]>): ReactNode {
  const text = `${Math.floor((100 * done) / total)}% read`;
  return (
    <section aria-label="First sync" className="space-y-1.5">
      <p className="text-muted">The first sync is under way, so the figures may rise. {text}.</p>
      <SegmentedBar
        total={total}
        done={done}
        text={text}
        segments={[{ name: "read", count: done, colour: "bg-accent" }]}
      />
    </section>
  );
}

export function OverviewScreen(): ReactNode {
  const [days, setDays] = useQueryState("days", period);
  const account = useAccount();
  const since = useSince();
  const mayWrite = useCan("incidents:triage");
  const mayReadRisk = useCan("risk:read");
  const needs = useApiQuery(getNeeds, { query: { account } }, overviewRead);
  const reading = useApiQuery(getOverview, { query: { account, days } }, overviewRead);
  const firstSync = needs.data?.firstSync;

  const lead = (
    <Cards>
      {firstSync && <FirstSync {...firstSync} />}
      <NeedsCard reading={needs} />
      <div className="grid grid-cols-1 gap-3 @4xl:grid-cols-[minmax(0,5fr)_minmax(0,2fr)]">
        <Cards>
          <SinceCard since={since} />
          <div className="grid grid-cols-1 gap-3">
            <Cards>
              <ShiftNoteCard />
              {mayReadRisk && <FixFirstCard />}
            </Cards>
          </div>
        </Cards>
      </div>
      <AccountsCard />
      <div className="flex flex-wrap items-center justify-between gap-2 pt-2">
        <h2 className="font-semibold">Detections and licences</h2>
        <PeriodButtons periods={periods} chosen={days} onChoose={(days) => void setDays(days)} />
      </div>
    </Cards>
  );
  return (
    <ShowsFirstSync value={Boolean(firstSync)}>
      <DashboardFrame
        title="Overview"
        name={dashboards.overview}
        reading={reading}
        lead={lead}
        controls={
          <>
            <SinceMenu since={since} />
            {mayWrite && <WriteShiftNote />}
          </>
        }
      >
        {(overview) => (
          <Cards>
            <DetectionsCard overview={overview} />
            <CardPair>
              <AffectedCard overview={overview} />
              <EndingLicencesCard overview={overview} />
            </CardPair>
          </Cards>
        )}
      </DashboardFrame>
    </ShowsFirstSync>
  );
}
