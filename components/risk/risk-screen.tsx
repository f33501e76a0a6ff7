"use client";

import { SlidersHorizontal } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { FilterButton } from "@/components/table/filter-button";
import { buttonStyle } from "@/components/ui/button";
import { CardPair, Cards } from "@/components/ui/dashboard-card";
import { DashboardFrame, dashboardRead } from "@/components/ui/dashboard-frame";
import { Menu, MenuChoices } from "@/components/ui/menu";
import { PeriodButtons } from "@/components/ui/period-buttons";
import { getRisk } from "@/lib/api/risk";
import { withAccount } from "@/lib/client/use-account";
import { useApiQuery } from "@/lib/client/use-api-query";
import { deviceLabels } from "@/lib/model/devices/device";
import { isComplete } from "@/lib/model/lists/list";
import { dashboards } from "@/lib/model/overview/overview";
import type { RiskDashboard, RiskNarrowing } from "@/lib/model/risk/risk";
import { counted, labelOf } from "@/lib/model/text/words";
import { FactorsCard } from "./factors-card";
import { FixFirstCard } from "./fix-first-card";
import { LevelCards } from "./level-cards";
import { TrendCard } from "./trend-card";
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
