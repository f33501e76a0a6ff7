import { z } from "zod";
import { deviceList } from "@/lib/model/devices/device-list";
import { dashboards } from "@/lib/model/overview/overview";
import {
  detectedRisk,
  deviceFactor,
  levelCounts,
  severityOrder,
  trendDay,
} from "@/lib/model/risk/risk";
import { HOUR, MINUTE } from "@/lib/model/time/time";
import { mirroredFigure } from "@/lib/server/core/sync/figure";
import { doubtsLostDevices, mirroredPart } from "@/lib/server/devices/mirror";
import {
  deviceRisks,
  readFactorsByDevice,
  readRiskReport,
} from "@/lib/upstream/endpoint/risk/devices";
import {
  readDetectedRisks,
  readRiskSummary,
  readRiskTrend,
} from "@/lib/upstream/endpoint/risk/figures";

const lists = [dashboards.risk];

export const mirroredRiskLevels = mirroredPart("risk", readRiskReport, {
  name: "riskLevels",
  noun: { one: "risk level", many: "risk levels" },
  lists: [deviceList.name, ...lists],
  passEveryMs: 5 * MINUTE,
  doubts: doubtsLostDevices,
  readAll: ({ endpoint }, take) => deviceRisks(endpoint).readAll(take),
});

const storedFactors = z
  .object({ factors: z.array(deviceFactor) })
  .transform(({ factors }) =>
    factors.toSorted((one, other) => severityOrder(one.severity) - severityOrder(other.severity)),
  );

export const mirroredFactors = mirroredPart("factors", (raw) => storedFactors.parse(raw), {
  name: "riskFactors",
  noun: { one: "device by risk factor", many: "devices by risk factor" },
  lists: [deviceList.name, ...lists],
  passEveryMs: HOUR,
  // Only devices that have a factor are listed, so a missing device has been fixed.
  goneAfter: 1,
  readAll: ({ endpoint }, take) =>
    take(async () => {
      const { factors, ...pass } = await readFactorsByDevice(endpoint);
      const records = Array.from(factors, ([id, own]) => ({ id, raw: { factors: own } }));
      const partial = pass.shortfall !== null;
      return { records, ids: new Set(factors.keys()), unreadable: 0, partial, ...pass };
    }),
  complete(stored, partial) {
    const all = [...storedFactors.parse(stored), ...storedFactors.parse(partial)];
    return { factors: [...new Map(all.map((one) => [one.factor, one])).values()] };
  },
});

export const riskSummary = mirroredFigure({
  name: "riskSummary",
  noun: { one: "risk total", many: "risk totals" },
  lists,
  value: levelCounts,
  read: readRiskSummary,
});

export const riskTrend = mirroredFigure({
  name: "riskTrend",
  noun: { one: "day of risk", many: "days of risk" },
  lists,
  value: z.array(trendDay),
  read: readRiskTrend,
});

export const detectedRisks = mirroredFigure({
  name: "detectedRisks",
  noun: { one: "risk factor", many: "risk factors" },
  lists,
  value: z.array(detectedRisk),
  read: (endpoint) => readDetectedRisks(endpoint),
});

export const riskResources = [
  mirroredRiskLevels,
  mirroredFactors,
  riskSummary,
  riskTrend,
  detectedRisks,
];
