import { eventTypes } from "@/simulator/endpoint/events/log";
import { criticalities } from "@/simulator/endpoint/patches/records";
import type { Posture } from "@/simulator/endpoint/posture/records";
import type { Device } from "@/simulator/endpoint/records";
import { mapInSlices } from "@/simulator/http/in-slices";
import type { Tenant } from "@/simulator/state";
import { day } from "@/simulator/world/time";
import {
  byIndicator,
  factors,
  levels,
  pendingPatches,
  recentIndicators,
  type Factor,
} from "./factors";

/** The severity of a factor that was found, or why it was not. */
export type FactorResult = number | "absent" | "notApplicable" | "notEvaluated";

export interface Assessment {
  device: Device;
  level: number;
  /** In the order of `factors`. */
  results: FactorResult[];
}

const levelOfRuleRisk = new Map<unknown, number>([
  [1, levels.critical],
  [2, levels.high],
]);

function thresholdTime({ riskSettings }: Posture, factor: number, now: number): number {
  return now - Number(riskSettings.get(factor)?.threshold) * day;
}

/** The level of each device's worst recent indicator of attack. */
function indicatorLevels(posture: Posture, now: number): Map<unknown, number> {
  const worst = new Map<unknown, number>();
  const since = thresholdTime(posture, recentIndicators, now);
  for (const { device_id: id, rule_risk } of posture.events.since(eventTypes.indicator, since)) {
    const level = levelOfRuleRisk.get(rule_risk) ?? levels.medium;
    worst.set(id, Math.max(level, worst.get(id) ?? 0));
  }
  return worst;
}

export function assess({ devices, posture }: Tenant, now: number): Promise<Assessment[]> {
  const indicators = indicatorLevels(posture, now);
  const overdue = thresholdTime(posture, pendingPatches, now);

  function has(device: Device, { code, shows }: Factor): boolean {
    if (device.givenFactors) return device.givenFactors.includes(code);
    if (code === recentIndicators) return indicators.has(device.id);
    if (code === pendingPatches) {
      return posture.patches
        .of(device)
        .some(
          ({ members, releasedAt }) =>
            releasedAt <= overdue && members.patch_criticality === criticalities.critical,
        );
    }
    return device.seededFactors?.includes(code) === true || shows?.(device, now) === true;
  }

  function resultOf(device: Device, factor: Factor): FactorResult {
    const setting = posture.riskSettings.get(factor.code);
    const given = device.givenFactors?.includes(factor.code) === true;
    if (!given && !factor.platforms.includes(device.members.platform_id)) return "notApplicable";
    if (setting?.enable !== true || setting.supported === false) return "notEvaluated";
    if (!has(device, factor)) return "absent";
    if (setting.severity !== byIndicator) return Number(setting.severity);
    return indicators.get(device.id) ?? levels.high;
  }

  const worstFirst = [levels.critical, levels.high, levels.medium];
  return mapInSlices([...devices.values()], (device) => {
    const results = factors.map((factor) => resultOf(device, factor));
    const level = worstFirst.find((severity) => results.includes(severity)) ?? levels.none;
    return { device, level, results };
  });
}
