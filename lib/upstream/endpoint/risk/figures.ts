import { z } from "zod";
import {
  riskLevel,
  type DetectedRisk,
  type LevelCounts,
  type TrendDay,
} from "@/lib/model/risk/risk";
import type { EndpointClient } from "@/lib/upstream/endpoint/client";
import { date } from "@/lib/upstream/endpoint/read-devices";
import { unreadableResponse } from "@/lib/upstream/failure";
import { integer, unquoted } from "@/lib/upstream/lenient";
import type { Call } from "@/lib/upstream/requests";
import * as codes from "./codes";

const count = integer.pipe(z.number());

/** Some responses come bare from one service, and wrapped in `data` from another. */
export function listOf<Item>(item: z.ZodType<Item>): z.ZodType<Item[]> {
  const items = z.array(item);
  return z.union([items, z.object({ data: items }).transform(({ data }) => data)]);
}

/** A sum with a part missing would be wrong, so a figure is read whole or not at all. */
export async function readRisk<Figure>(
  client: EndpointClient,
  call: Pick<Call, "path" | "query" | "withinMs">,
  schema: z.ZodType<Figure>,
  expected: string,
): Promise<Figure> {
  const path = ["riskassessment", ...call.path];
  const response = schema.safeParse(await client.call({ ...call, method: "GET", path }));
  if (!response.success) throw unreadableResponse(expected);
  return response.data;
}

const summary = z
  .object({ without_risk: count, medium_risk: count, high_risk: count, critical_risk: count })
  .transform((wire) => ({
    none: wire.without_risk,
    medium: wire.medium_risk,
    high: wire.high_risk,
    critical: wire.critical_risk,
  }));

export function readRiskSummary(client: EndpointClient): Promise<LevelCounts> {
  return readRisk(client, { path: ["companyrisksummary"] }, summary, "a summary of risk");
}

const statistics = listOf(
  z.object({
    key: z.preprocess(
      unquoted,
      z.object({ date: date.pipe(z.string()), device_risk_severity: codes.level }),
    ),
    value: count,
  }),
);

/** The last 30 days, which hold the last 7. A level that a day leaves out had no device. */
export async function readRiskTrend(client: EndpointClient): Promise<TrendDay[]> {
  const path = ["statisticsbydate", "30"];
  const days = new Map<string, TrendDay>();
  for (const { key, value } of await readRisk(client, { path }, statistics, "risk by date")) {
    const date = key.date.slice(0, 10);
    const level = riskLevel.safeParse(key.device_risk_severity).data;
    const day = days.get(date) ?? { date, critical: 0, high: 0, medium: 0, none: 0 };
    days.set(date, level ? { ...day, [level]: value } : day);
  }
  return [...days.values()];
}

const detected = listOf(
  z.object({
    risk_factor: codes.factor,
    risk_severity: codes.severity,
    total_active_devices_counter: count,
  }),
);

/** The factors that at least one device has, or that this device has. */
export async function readDetectedRisks(
  client: EndpointClient,
  on?: { deviceId: string; withinMs: number },
): Promise<DetectedRisk[]> {
  const query = { $filter: on && `101 Eq ${on.deviceId}` };
  const call = { path: ["detectedrisks"], query, withinMs: on?.withinMs };
  return (await readRisk(client, call, detected, "a list of detected risks"))
    .map((wire) => ({
      factor: wire.risk_factor,
      severity: wire.risk_severity,
      devices: wire.total_active_devices_counter,
    }))
    .filter(({ devices }) => devices > 0);
}
