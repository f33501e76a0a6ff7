import type { FactorSeverity, RiskLevel } from "@/lib/model/risk/risk";
import { riskFactor } from "@/lib/model/risk/risk-factors";
import { codeTable, reversed } from "@/lib/upstream/endpoint/codes";

/** The factors are numbered 10, 20 and so on, in the order of the model's. */
const factorCodes = new Map<string, number>(
  riskFactor.options.map((word, index) => [word, 10 * (index + 1)]),
);
export const factor = reversed(Object.fromEntries(factorCodes));

export function factorCode(word: string): number {
  return factorCodes.get(word) ?? Number(word.replace("unknown-", ""));
}

export const severityCodes: Record<FactorSeverity, number> = {
  medium: 20,
  high: 30,
  critical: 40,
  byIndicator: 50,
};
export const severity = reversed({ ...severityCodes, unknown: 0 });

export const level = codeTable<RiskLevel | "unknown">({
  0: "unknown",
  5: "none",
  20: "medium",
  30: "high",
  40: "critical",
});
