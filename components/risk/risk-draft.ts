// Edits to the risk settings that are not saved yet. They are kept apart from the settings, so
// that a new reading neither wipes them nor turns someone else's change into an edit.
import { z } from "zod";
import {
  factorSeverity,
  factorSeverityLabels,
  riskSettingChange,
  type RiskSetting,
  type RiskSettingChange,
} from "@/lib/model/risk/risk";
import { riskFactor, wordsFor } from "@/lib/model/risk/risk-factors";
import { counted, labelOf } from "@/lib/model/text/words";

/** The threshold is as it was typed. */
const factorEdit = z
  .object({ enabled: z.boolean(), severity: factorSeverity, threshold: z.string() })
  .partial();
export type FactorEdit = z.infer<typeof factorEdit>;

export const riskDraft = z.record(z.string(), factorEdit);
export type RiskDraft = z.infer<typeof riskDraft>;

/** Why nobody can change it, if that is so. */
export function whyFixed({ factor, supported }: RiskSetting): string | null {
  if (!supported) return "This account’s product does not have it.";
  return riskFactor.safeParse(factor).success ? null : "Change it in the vendor’s console.";
}

/** The fields of an edit that differ from the current setting. */
export function differing(setting: RiskSetting, edit: FactorEdit = {}): FactorEdit {
  const { enabled = setting.enabled, severity, threshold } = edit;
  if (whyFixed(setting) !== null) return {};
  return {
    ...(enabled !== null && enabled !== setting.enabled && { enabled }),
    ...(severity !== undefined && severity !== setting.severity && { severity }),
    ...(threshold !== undefined && threshold !== String(setting.threshold ?? "") && { threshold }),
  };
}

export interface Review {
  /** What to send. */
  changes: RiskSettingChange[];
  differences: { factor: string; field: string; before: string; after: string }[];
  /** By factor, what is wrong with its threshold. */
  fieldErrors: Map<string, string>;
}

function wordsOf({ enabled, severity, threshold }: RiskSetting): Record<keyof FactorEdit, string> {
  return {
    enabled: enabled === null ? "Unknown" : enabled ? "On" : "Off",
    severity: labelOf(factorSeverityLabels, severity),
    threshold: threshold === null ? "Not set" : counted(threshold, "day"),
  };
}

export function reviewOf(settings: RiskSetting[], draft: RiskDraft): Review {
  const review: Review = { changes: [], differences: [], fieldErrors: new Map() };
  for (const setting of settings) {
    const { factor } = setting;
    const { threshold, ...others } = differing(setting, draft[factor]);
    const days = threshold !== undefined && { threshold: Number(threshold.trim() || NaN) };
    if (!days && Object.keys(others).length === 0) continue;

    const { data: change, error } = riskSettingChange.safeParse({ factor, ...others, ...days });
    if (error) {
      review.fieldErrors.set(
        factor,
        `It ${error.issues.map(({ message }) => message).join(", and ")}.`,
      );
      continue;
    }
    const [before, after] = [wordsOf(setting), wordsOf({ ...setting, ...change })];
    const labels = {
      enabled: "Detection",
      severity: "Severity",
      threshold: wordsFor(factor).threshold,
    };
    const differences = factorEdit
      .keyof()
      .options.filter((name) => before[name] !== after[name])
      .map((name) => ({
        factor,
        field: labels[name] ?? name,
        before: before[name],
        after: after[name],
      }));
    if (differences.length > 0) review.changes.push(change);
    review.differences.push(...differences);
  }
  return review;
}
