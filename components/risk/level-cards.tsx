import type { ReactNode } from "react";
import { Swatch } from "@/components/table/breakdown";
import { CardNote } from "@/components/ui/dashboard-card";
import { FigureCard } from "@/components/ui/figure-card";
import { MissingDataNote } from "@/components/ui/missing-data-note";
import { TextLink } from "@/components/ui/text-link";
import type { RiskDashboard, RiskLevel } from "@/lib/model/risk/risk";
import { counted, formatCount } from "@/lib/model/text/words";
import { formatDay, levelParts } from "./levels";
import { useRiskView } from "./use-risk-view";

/** "38 more than on 26 Nov". With an account missing from either, the two cannot be compared. */
function changeOf(
  { levels, trend: [first], cards }: RiskDashboard,
  level: RiskLevel,
): string | null {
  const now = levels[level];
  const hasMissingData = cards.levels.incomplete.length + cards.trend.incomplete.length > 0;
  if (now === null || !first || hasMissingData) return null;
  const change = now - first[level];
  const day = formatDay(first.date);
  if (change === 0) return `As many as on ${day}`;
  return `${formatCount(Math.abs(change))} ${change > 0 ? "more" : "fewer"} than on ${day}`;
}

export function LevelCards({ risk }: { risk: RiskDashboard }): ReactNode {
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
          {levelsNote}
        </CardNote>
      )}
    </section>
  );
}
