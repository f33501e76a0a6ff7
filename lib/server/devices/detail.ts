import { findProtected } from "@/lib/db/accounts/protected-devices";
import { findDevices } from "@/lib/db/devices/devices";
import { fromJson } from "@/lib/db/engine/columns";
import { findRecords } from "@/lib/db/sync/mirror-records";
import type { Device, DeviceDetail } from "@/lib/model/devices/device";
import type { RecordKey } from "@/lib/model/lists/list";
import type { Context } from "@/lib/server/core/context";
import { LIVE_READ_WITHIN, notMirrored } from "@/lib/server/core/sync/freshness";
import { saveToMirror } from "@/lib/server/core/sync/store";
import { orFailure } from "@/lib/upstream/failure";
import { anyObject } from "@/lib/upstream/lenient";
import { withReasons } from "./isolation-reasons";
import { mirroredDevices, mirroredProtection } from "./mirror";
import { readDevices } from "./reads";
import { readDeviceRisk } from "./risk";

export async function storedDevice(
  { db }: Pick<Context, "db">,
  { account, id }: RecordKey,
): Promise<Device> {
  const device = (await findDevices(db, account, [id])).get(id);
  if (!device) throw await notMirrored(db, mirroredDevices, { account, id });
  return device;
}

/** As this person may see it. */
export async function shownDevice(context: Context, key: RecordKey): Promise<Device> {
  const stored = await storedDevice(context, key);
  const [device = stored] = await withReasons(context, [stored]);
  return device;
}

export async function mirroredDevice(context: Context, key: RecordKey): Promise<DeviceDetail> {
  const device = await shownDevice(context, key);
  const raw: DeviceDetail["raw"] = {};
  for (const { name } of [mirroredDevices, mirroredProtection]) {
    const [record] = await findRecords(context.db, { account: key.account, resource: name }, [
      key.id,
    ]);
    if (record) raw[name] = fromJson(anyObject, record.raw);
  }
  const protectedIds = await findProtected(context.db, key.account, [key.id], context.now());
  return {
    ...device,
    isProtected: protectedIds.has(key.id),
    raw,
    bios: null,
    biosError: null,
    riskError: null,
    stale: true,
    staleReason: null,
  };
}

/** Several reads, of which any may fail by itself. */
export async function liveDevice(context: Context, key: RecordKey): Promise<DeviceDetail> {
  const { account, id } = key;
  const { hostName } = await storedDevice(context, key);
  const { endpoint } = await context.upstreams.of(account);
  const readProtection = async (): Promise<void> => {
    const at = context.now();
    const page = await endpoint.protection.page({ $search: hostName }, LIVE_READ_WITHIN);
    const records = page.records.filter((record) => record.id === id);
    await saveToMirror(context.db, mirroredProtection, account, { records, at, source: "page" });
  };
  const [inventory, protection, bios, risk] = await Promise.all([
    orFailure(readDevices(context, account, [id], LIVE_READ_WITHIN)),
    orFailure(readProtection()),
    orFailure(endpoint.bios(id, LIVE_READ_WITHIN)),
    orFailure(readDeviceRisk(context, key)),
  ]);
  const gone =
    inventory.value?.size === 0 ? "The vendor no longer lists this device under this name." : null;
  const staleReason = inventory.failure ?? gone ?? protection.failure;
  return {
    ...(await mirroredDevice(context, key)),
    bios: bios.value ?? null,
    biosError: bios.failure,
    riskError: risk.failure,
    stale: staleReason !== null,
    staleReason,
  };
}
