import { z } from "zod";
import { freshness, isoTime } from "@/lib/model/lists/list";
import { factorWords, riskFactor } from "./risk-factors";

/** Worst first. */
export const riskLevel = z.enum(["critical", "high", "medium", "none"]);
export type RiskLevel = z.infer<typeof riskLevel>;
export const riskLabels: Record<RiskLevel, string> = {
  critical: "Critical",
  high: "High",
  medium: "Medium",
  none: "No risk",
};

export function eachLevel<Value>(of: (level: RiskLevel) => Value): Record<RiskLevel, Value> {
  return { critical: of("critical"), high: of("high"), medium: of("medium"), none: of("none") };
}

/** Worst first. */
export const factorSeverity = z.enum(["critical", "byIndicator", "high", "medium"]);
export type FactorSeverity = z.infer<typeof factorSeverity>;
export const factorSeverityLabels: Record<FactorSeverity, string> = {
  critical: "Critical",
  byIndicator: "By indicator",
  high: "High",
  medium: "Medium",
};

/** Lower is worse. One that is not known comes first, so that it cannot be overlooked. */
export function severityOrder(severity: string): number {
  return factorSeverity.options.findIndex((known) => known === severity);
}

const severity = z.string().describe(`${factorSeverity.options.join(", ")}, or unknown`);
const factor = z.string().describe("Such as `antiTamperDisabled`, or unknown-CODE");

export const riskReport = z.object({
  level: z.string(),
  /** How many of its factors have each severity. */
  counts: z.object({ critical: z.number(), high: z.number(), medium: z.number() }),
});
export type RiskReport = z.infer<typeof riskReport>;

export const deviceFactor = z.object({ factor, severity });
export type DeviceFactor = z.infer<typeof deviceFactor>;

export const detectedRisk = deviceFactor.extend({ devices: z.number() });
export type DetectedRisk = z.infer<typeof detectedRisk>;

export const levelCounts = z.record(riskLevel, z.number());
export type LevelCounts = z.infer<typeof levelCounts>;

export const trendDay = z.object({ date: z.iso.date(), ...eachLevel(() => z.number()) });
export type TrendDay = z.infer<typeof trendDay>;

export const riskDashboard = freshness
  .extend({
    levels: z
      .record(riskLevel, z.number().nullable())
      .describe("Devices at each level. Null where that is not known"),
    unassessed: z.number().describe("Devices that have no level, which `risk:unknown` lists"),
    levelsNote: z.string().nullable().describe("Why the vendor or the device list differs"),
    trend: z.array(trendDay).describe("Oldest first. It is never narrowed by type or platform"),
    trendHoles: z.array(z.iso.date()).describe("The days within the trend that were not read"),
    trendNote: z.string().nullable().describe("Set if its early days are of fewer accounts"),
    factors: z.array(
      deviceFactor.extend({
        devices: z.number().nullable().describe("As many as `factor:` lists"),
        reported: z.number().nullable().describe("The vendor's own count; null if narrowed"),
      }),
    ),
    factorsRead: isoTime.nullable().describe("When the devices of each factor were read"),
    fixFirst: z.array(
      riskReport.extend({
        account: z.string(),
        id: z.string(),
        hostName: z.string(),
        openIncidents: z.number().nullable(),
      }),
    ),
    cards: z.record(z.enum(["levels", "trend", "factors", "fixFirst"]), freshness),
  })
  .meta({ id: "Risk" });
export type RiskDashboard = z.infer<typeof riskDashboard>;

export const riskSetting = z
  .object({
    factor,
    enabled: z.boolean().nullable(),
    severity,
    recommendedSeverity: severity,
    threshold: z.number().nullable().describe("In days; only two factors have one"),
    supported: z.boolean().describe("False if the licensed product does not have it"),
  })
  .meta({ id: "RiskSetting" });
export type RiskSetting = z.infer<typeof riskSetting>;

export const riskSettingChange = z
  .strictObject({
    factor: riskFactor,
    enabled: z.boolean().optional(),
    severity: factorSeverity.optional(),
    threshold: z
      .int("must be a whole number of days")
      .min(0, "must be at least 0")
      .max(3_650, "must be at most 3,650")
      .optional(),
  })
  .refine(({ factor, threshold }) => threshold === undefined || factorWords[factor].threshold, {
    path: ["threshold"],
    error: "is only for recentIndicators and criticalPatchesPending",
  })
  .refine(({ factor, severity }) => severity !== "byIndicator" || factor === "recentIndicators", {
    path: ["severity"],
    error: "can be byIndicator only for recentIndicators",
  });
export type RiskSettingChange = z.infer<typeof riskSettingChange>;

export interface RiskNarrowing {
  type?: string | undefined;
  platform?: string | undefined;
}

/** The device search behind a figure. The server counts with it, and the page links to it. */
export function riskQuery(term: string, { type, platform }: RiskNarrowing): string {
  return [term, type && `type:${type}`, platform && `platform:${platform}`]
    .filter(Boolean)
    .join(" ");
}

/** Orders devices by level, then by their factors. Higher is worse; an unknown level is lowest. */
export function riskRank(level: string, counts: RiskReport["counts"] | null): number {
  const rank = riskLevel.options.toReversed().findIndex((known) => known === level) + 1;
  const factors = [counts?.critical, counts?.high, counts?.medium];
  return factors.reduce<number>((sum, count = 0) => sum * 100 + Math.min(count, 99), rank);
}
