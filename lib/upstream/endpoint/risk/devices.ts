import { z } from "zod";
import type { DeviceFactor, RiskReport } from "@/lib/model/risk/risk";
import { wordsFor } from "@/lib/model/risk/risk-factors";
import type { EndpointClient } from "@/lib/upstream/endpoint/client";
import type { EndpointList } from "@/lib/upstream/endpoint/paging";
import { integer, optionalFields, type Fields } from "@/lib/upstream/lenient";
import * as codes from "./codes";
import { readDetectedRisks } from "./figures";

export function deviceRisks(client: EndpointClient, $filter?: string): EndpointList {
  return client.list(["riskassessment", "devicesrisk"], "device_id", { sortable: false, $filter });
}

export function riskOfDevice(client: EndpointClient, id: string): EndpointList {
  return deviceRisks(client, `101 Eq ${id}`);
}

const count = integer.transform((value) => value ?? 0);
const counters = z.object({
  total_critical_risk: count,
  total_high_risk: count,
  total_medium_risk: count,
});

export function readRiskReport(raw: Fields): RiskReport {
  const wire = counters.parse(optionalFields.parse(raw.risk_status_counters));
  return {
    level: codes.level.parse(raw.device_risk_severity),
    counts: {
      critical: wire.total_critical_risk,
      high: wire.total_high_risk,
      medium: wire.total_medium_risk,
    },
  };
}

/** No call lists every device's factors, so the devices of each factor are asked for in turn. */
export async function readFactorsByDevice(
  client: EndpointClient,
): Promise<{ factors: Map<string, DeviceFactor[]>; shortfall: string | null; calls: number }> {
  const factors = new Map<string, DeviceFactor[]>();
  let shortfall: string | null = null;
  let calls = 1;
  for (const { factor, severity } of await readDetectedRisks(client)) {
    const list = deviceRisks(client, `72002 Eq ${codes.factorCode(factor)}`);
    const pass = await list.readAll((ask) => {
      calls += 1;
      return ask();
    });
    for (const id of pass.ids) factors.set(id, [...(factors.get(id) ?? []), { factor, severity }]);
    if (pass.shortfall) shortfall ??= `for “${wordsFor(factor).label}” ${pass.shortfall}`;
  }
  return { factors, shortfall, calls };
}
