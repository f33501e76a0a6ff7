import { z } from "zod";
import type { Fields } from "@/simulator/incidents/records";
import {
  byIndicator,
  factorCodes,
  factors,
  levels,
  pendingPatches,
  recentIndicators,
} from "./factors";

/** The served item of each factor, by its code. */
export type RiskSettings = Map<number, Fields>;

const defaultDays = 30;

function hasThreshold(factor: number): boolean {
  return factor === recentIndicators || factor === pendingPatches;
}

export function recommendedSettings(): RiskSettings {
  return new Map(
    factors.map(({ code, recommended }) => [
      code,
      {
        recommended_severity: recommended,
        factor: code,
        enable: true,
        severity: recommended,
        edited_by_user: false,
        supported: true,
        threshold: hasThreshold(code) ? defaultDays : null,
      },
    ]),
  );
}

export function editSetting(settings: RiskSettings, factor: number, members: Fields): void {
  settings.set(factor, { ...settings.get(factor), edited_by_user: true, ...members });
}

const item = z
  .strictObject({
    recommended_severity: z.int(),
    factor: z.literal(factorCodes),
    enable: z.boolean(),
    severity: z.literal([levels.medium, levels.high, levels.critical, byIndicator]),
    edited_by_user: z.boolean(),
    supported: z.boolean(),
    threshold: z.int().min(0).nullable(),
  })
  .refine(({ factor, severity }) => severity !== byIndicator || factor === recentIndicators, {
    path: ["severity"],
    error: `Only factor ${recentIndicators} can have the severity ${byIndicator}`,
  });

export const settingsUpdate = z.strictObject({
  risk_settings_list: z
    .array(item)
    .min(1)
    .refine((items) => new Set(items.map(({ factor }) => factor)).size === items.length, {
      error: "A factor is repeated",
    }),
});

export function updateSettings(settings: RiskSettings, items: z.infer<typeof item>[]): void {
  for (const { factor, enable, severity, threshold } of items) {
    const effective = hasThreshold(factor) && threshold !== null;
    editSetting(settings, factor, { enable, severity, ...(effective && { threshold }) });
  }
}
