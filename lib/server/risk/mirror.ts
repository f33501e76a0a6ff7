import { z } from "zod";
import { dashboards } from "@/lib/model/overview/overview";
import { detectedRisk, levelCounts, trendDay } from "@/lib/model/risk/risk";
import { mirroredFigure } from "@/lib/server/core/sync/figure";
import { mirroredFactors, mirroredRiskLevels } from "@/lib/server/devices/risk";
import {
  readDetectedRisks,
  readRiskSummary,
  readRiskTrend,
} from "@/lib/upstream/endpoint/risk/figures";

const lists = [dashboards.risk];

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
