import type { RecordKey } from "@/lib/model/lists/list";
import type { Context } from "@/lib/server/core/context";
import { LIVE_READ_WITHIN as withinMs } from "@/lib/server/core/sync/freshness";
import { remember } from "@/lib/server/core/sync/store";
import { riskOfDevice } from "@/lib/upstream/endpoint/risk/devices";
import { readDetectedRisks } from "@/lib/upstream/endpoint/risk/figures";
import { mirroredFactors, mirroredRiskLevels } from "./mirror";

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
  await remember(db, mirroredRiskLevels, account, { ...reading, records: levels });
  await remember(db, mirroredFactors, account, { ...reading, records: [{ id, raw: { factors } }] });
}
