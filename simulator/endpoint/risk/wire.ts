import { lastConnection } from "@/simulator/endpoint/wire";
import type { Fields } from "@/simulator/incidents/records";
import { day, isoTime } from "@/simulator/world/time";
import type { Assessment, FactorResult } from "./assessment";
import { factors, levels } from "./factors";
import type { RiskSettings } from "./settings";

function count<Value>(values: Value[], wanted: Value): number {
  return values.filter((value) => value === wanted).length;
}

function notFound(results: (FactorResult | undefined)[]): Fields {
  return {
    total_without_risk: count(results, "absent"),
    total_not_applicable_by_platform: count(results, "notApplicable"),
    total_not_evaluated_on_device: count(results, "notEvaluated"),
  };
}

function devicesAt(assessments: Assessment[], wanted: number): number {
  return assessments.filter(({ level }) => level === wanted).length;
}

export function riskSummary(assessments: Assessment[]): Fields {
  return {
    without_risk: devicesAt(assessments, levels.none),
    medium_risk: devicesAt(assessments, levels.medium),
    high_risk: devicesAt(assessments, levels.high),
    critical_risk: devicesAt(assessments, levels.critical),
  };
}

export function detectedRisks(assessments: Assessment[], settings: RiskSettings): Fields[] {
  return factors.map(({ code }, index) => {
    const results = assessments.map((assessment) => assessment.results[index]);
    return {
      risk_factor: code,
      risk_severity: settings.get(code)?.severity,
      total_active_devices_counter: results.filter((found) => typeof found === "number").length,
      ...notFound(results),
    };
  });
}

export function deviceRisk({ device, level, results }: Assessment, now: number): Fields {
  return {
    device_id: device.members.device_id,
    host_name: device.members.host_name,
    last_connection_date: lastConnection(device, now),
    device_risk_severity: level,
    risk_status_counters: {
      total_critical_risk: count(results, levels.critical),
      total_high_risk: count(results, levels.high),
      total_medium_risk: count(results, levels.medium),
      ...notFound(results),
    },
  };
}

/**
 * How each level's count changes per day into the past, as a share of today's. Critical has grown
 * and the rest have shrunk.
 */
const trends = [
  [levels.critical, -0.012],
  [levels.high, 0.011],
  [levels.medium, 0.004],
] as const;

function dayCounts(assessments: Assessment[], daysAgo: number): [number, number][] {
  let left = assessments.length;
  const atRisk = trends.map(([level, trend]): [number, number] => {
    const wobble = 0.04 * Math.sin((daysAgo * level) / 23);
    const drifted = Math.round(devicesAt(assessments, level) * (1 + trend * daysAgo + wobble));
    const devices = Math.min(drifted, left);
    left -= devices;
    return [level, devices];
  });
  return [[levels.none, left], ...atRisk.reverse()];
}

/** The oldest day comes first, and the last is today. */
export function riskStatistics(assessments: Assessment[], days: number, now: number): Fields[] {
  return Array.from({ length: days }, (_, index) => days - 1 - index).flatMap((daysAgo) => {
    const date = isoTime(now - (now % day) - daysAgo * day);
    return dayCounts(assessments, daysAgo).map(([level, value]) => ({
      key: { date, device_risk_severity: level },
      value,
    }));
  });
}
