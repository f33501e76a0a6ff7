import { partOf, type Part } from "@/components/table/breakdown";
import { riskTone } from "@/components/ui/risk-badge";
import {
  riskLabels,
  riskLevel,
  type RiskDashboard,
  type RiskLevel,
  type TrendDay,
} from "@/lib/model/risk/risk";
import { DAY } from "@/lib/model/time/time";
import { formatDate, formatTick } from "@/lib/model/time/time-format";

export type LevelPart = Part & { value: RiskLevel };

export const levelParts = riskLevel.options.map((value): LevelPart => ({
  ...partOf(value, riskLabels[value], riskTone(value)),
  value,
}));

/** Those that the trend draws. The devices with no risk would flatten them. */
export const atRiskParts = levelParts.filter(({ value }) => value !== "none");

/** "26 Nov". A day of the trend belongs to no zone. */
export function formatDay(date: string): string {
  return formatTick(Date.parse(date), 30 * DAY, "UTC");
}

/** "26 Nov 2026" */
export function formatFullDay(date: string): string {
  return formatDate(Date.parse(date), "UTC");
}

export type DayOrHole = Pick<TrendDay, "date"> & Partial<TrendDay>;

/** A day that was not read has no counts, so the lines break there. */
export function withHoles({ trend, trendHoles }: RiskDashboard): DayOrHole[] {
  return [...trend, ...trendHoles.map((date) => ({ date }))].sort((one, other) =>
    one.date.localeCompare(other.date),
  );
}
