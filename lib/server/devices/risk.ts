import { z } from "zod";
import { deviceList } from "@/lib/model/devices/device-list";
import type { RecordKey } from "@/lib/model/lists/list";
import { dashboards } from "@/lib/model/overview/overview";
import { deviceFactor, severityOrder } from "@/lib/model/risk/risk";
import { HOUR, MINUTE } from "@/lib/model/time/time";
import type { Context } from "@/lib/server/core/context";
import { LIVE_READ_WITHIN as withinMs } from "@/lib/server/core/sync/freshness";
import { saveToMirror } from "@/lib/server/core/sync/store";
import {
  deviceRisks,
  readFactorsByDevice,
  readRiskReport,
  riskOfDevice,
} from "@/lib/upstream/endpoint/risk/devices";
import { readDetectedRisks } from "@/lib/upstream/endpoint/risk/figures";
import { doubtsLostDevices, mirroredPart } from "./mirror";

const lists = [deviceList.name, dashboards.risk];

export const mirroredRiskLevels = mirroredPart("risk", readRiskReport, {
  name: "riskLevels",
  noun: { one: "risk level", many: "risk levels" },
  lists,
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
  lists,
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

/** Reads a device's level and its factors into the mirror, together so that they agree. */
export async function readDeviceRisk(
  { db, upstreams, now }: Context,
  { account, id }: RecordKey,
): Promise<void> {
  const { endpoint } = await upstreams.of(account);
  const reading = { at: now(), source: "page" } as const;
  const [page, detected] = await Promise.all([
    riskOfDevice(endpoint, id).page({}, withinMs),
    readDetectedRisks(endpoint, { deviceId: id, withinMs }),
  ]);
  const factors = detected.map(({ factor, severity }) => ({ factor, severity }));
  const levels = page.records.filter((record) => record.id === id);
  await saveToMirror(db, mirroredRiskLevels, account, { ...reading, records: levels });
  await saveToMirror(db, mirroredFactors, account, {
    ...reading,
    records: [{ id, raw: { factors } }],
  });
}
