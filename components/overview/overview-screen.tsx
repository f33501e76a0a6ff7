"use client";

import { parseAsNumberLiteral, useQueryState } from "nuqs";
import type { ReactNode } from "react";
import { CardPair, Cards } from "@/components/ui/dashboard-card";
import { DashboardFrame } from "@/components/ui/dashboard-frame";
import { WarnedOf } from "@/components/ui/missing-data-note";
import { PeriodButtons } from "@/components/ui/period-buttons";
import { getNeeds, getOverview } from "@/lib/api/overview";
import { useCan } from "@/lib/client/me";
import { useAccount } from "@/lib/client/use-account";
import { useApiQuery } from "@/lib/client/use-api-query";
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

export function OverviewScreen(): ReactNode {
  const [days, setDays] = useQueryState("days", period);
  const account = useAccount();
  const since = useSince();
  const mayWrite = useCan("incidents:triage");
  const mayReadRisk = useCan("risk:read");
  const needs = useApiQuery(getNeeds, { query: { account } }, overviewRead);
  const reading = useApiQuery(getOverview, { query: { account, days } }, overviewRead);
  const warnedOf = needs.data?.incomplete ?? [];

  const lead = (
    <Cards>
      <NeedsCard reading={needs} />
      <WarnedOf value={warnedOf}>
        <div className="grid grid-cols-1 gap-3 @4xl:grid-cols-[minmax(0,5fr)_minmax(0,2fr)]">
          <Cards>
            <SinceCard since={since} />
            <div className="grid grid-cols-1 grid-rows-[1fr] gap-3">
              <Cards>
                <ShiftNoteCard />
                {mayReadRisk && <FixFirstCard />}
              </Cards>
            </div>
          </Cards>
        </div>
        <Cards>
          <AccountsCard />
        </Cards>
      </WarnedOf>
      <div className="flex flex-wrap items-center justify-between gap-2 pt-2">
        <h2 className="font-semibold">Detections and licences</h2>
        <PeriodButtons periods={periods} chosen={days} onChoose={(days) => void setDays(days)} />
      </div>
    </Cards>
  );
  return (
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
        <WarnedOf value={warnedOf}>
          <Cards>
            <DetectionsCard overview={overview} />
            <CardPair>
              <AffectedCard overview={overview} />
              <EndingLicencesCard overview={overview} />
            </CardPair>
          </Cards>
        </WarnedOf>
      )}
    </DashboardFrame>
  );
}
