import { partOf, type Part } from "@/components/table/breakdown";
import { riskTone } from "@/components/ui/risk-badge";
import {
  riskLabels,
  riskLevel,
  type RiskDashboard,
  type RiskLevel,
  type TrendDay,
} from "@/lib/model/risk/risk";

export type LevelPart = Part & { value: RiskLevel };

export const levelParts = riskLevel.options.map((value): LevelPart => ({
  ...partOf(value, riskLabels[value], riskTone(value)),
  value,
}));

/** Those that the trend draws. The devices with no risk would flatten them. */
export const atRiskParts = levelParts.filter(({ value }) => value !== "none");

export type DayOrHole = Pick<TrendDay, "date"> & Partial<TrendDay>;

/** A day that was not read has no counts, so the lines break there. */
export function withHoles({ trend, trendHoles }: RiskDashboard): DayOrHole[] {
  return [...trend, ...trendHoles.map((date) => ({ date }))].sort((one, other) =>
    one.date.localeCompare(other.date),
  );
}
