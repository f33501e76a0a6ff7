import { partOf, type Part } from "@/components/table/breakdown";
import { riskTone } from "@/components/ui/risk-badge";
import { riskLabels, riskLevel, type RiskLevel } from "@/lib/model/risk/risk";
import { DAY } from "@/lib/model/time/time";
import { formatTick } from "@/lib/model/time/time-format";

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
