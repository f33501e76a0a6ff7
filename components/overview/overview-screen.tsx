"use client";

import { parseAsNumberLiteral, useQueryState } from "nuqs";
import type { ReactNode } from "react";
import { useSpansAccounts } from "@/components/ui/card-table";
import { CardPair, Cards } from "@/components/ui/dashboard-card";
import { DashboardFrame, dashboardRead } from "@/components/ui/dashboard-frame";
import { PeriodButtons } from "@/components/ui/period-buttons";
import { getOverview } from "@/lib/api/overview";
import { useAccount } from "@/lib/client/use-account";
import { useApiQuery } from "@/lib/client/use-api-query";
import { dashboards } from "@/lib/model/overview/overview";
import { AccountsCard } from "./accounts-card";
import { AffectedCard } from "./affected-card";
import { AttentionCards } from "./attention-cards";
import { DetectionsCard } from "./detections-card";
import { EndingLicencesCard } from "./ending-licences-card";
import { IncidentsCard } from "./incidents-card";

const periods = [1, 7, 30] as const;
const period = parseAsNumberLiteral(periods).withDefault(7).withOptions({ history: "push" });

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
