// A device's row joins several sources, each of which changes by itself.
import {
  isCutOff,
  deviceParts,
  type Device,
  type DeviceParts,
  type InventoryRecord,
  type IsolationRecord,
} from "@/lib/model/device";
import { assembleDevice } from "@/lib/model/device-health";
import { deviceList } from "@/lib/model/device-list";
import type { AccountScope } from "@/lib/model/people";
import { factorLabels } from "@/lib/model/risk-factors";
import { upsert } from "./bulk-writes";
import { choiceKey, deleteByIds, fromJson, inBatches, keyOf, withinScope } from "./columns";
import { toDeviceRow, toDevices } from "./device-list";
import type { Db } from "./engines";
import { raiseRevision } from "./revisions";
import { replaceTerms, termsOf } from "./terms";

const idsOf = (records: readonly { id: string }[]): string[] => records.map(({ id }) => id);

export async function findDevices(
  db: Db,
  account: string,
  ids: readonly string[],
): Promise<Map<string, Device>> {
  const found = new Map<string, Device>();
  for (const batch of inBatches(ids)) {
    const rows = await db
      .selectFrom("devices")
      .select("item")
      .where("account", "=", account)
      .where("id", "in", batch)
      .execute();
    for (const device of toDevices(rows)) found.set(device.id, device);
  }
  return found;
}

export async function devicesNamed(db: Db, account: string, hostName: string): Promise<Device[]> {
  const query = db.selectFrom("devices").select("item");
  return toDevices(
    await query.where((where) => where.and({ account, hostKey: keyOf(hostName) })).execute(),
  );
}

export async function devicesIsolatedBy(db: Db, operationId: string): Promise<Device[]> {
  return toDevices(
    await db.selectFrom("devices").select("item").where("isolatedBy", "=", operationId).execute(),
  );
}

export async function countByConfiguration(
  db: Db,
  scope: AccountScope,
): Promise<Map<string | null, number>> {
  const rows = await db
    .selectFrom("devices")
    .select(({ fn }) => ["configurationId", fn.countAll<number>().as("count")])
    .where(withinScope(scope))
    .groupBy("configurationId")
    .execute();
  return new Map(rows.map(({ configurationId, count }) => [configurationId, count]));
}

async function write(db: Db, account: string, devices: Device[]): Promise<void> {
  if (devices.length === 0) return;
  await upsert(db, "devices", devices.map(toDeviceRow));
  const terms = devices.flatMap((one) =>
    termsOf(one, {
      host: [one.hostName],
      user: one.users,
      factor: one.riskFactors.map(({ factor }) => choiceKey(factorLabels, factor)),
    }),
  );
  await replaceTerms(db, "deviceTerms", { account, ids: idsOf(devices) }, terms);
}

async function findParts(
  db: Db,
  account: string,
  ids: string[],
): Promise<Map<string, DeviceParts>> {
  const rows = await db
    .selectFrom("deviceParts")
    .selectAll()
    .where("account", "=", account)
    .where("id", "in", ids)
    .execute();
  return new Map(rows.map(({ id, item }) => [id, fromJson(deviceParts, item)]));
}

export async function saveInventory(
  db: Db,
  account: string,
  records: readonly InventoryRecord[],
): Promise<void> {
  if (records.length === 0) return;
  const ids = idsOf(records);
  const before = await findDevices(db, account, ids);
  const parts = await findParts(db, account, ids);
  const devices = records.map((record) => {
    const held = before.get(record.id);
    // Whoever released the device, its isolation is over, and so is any end that it had.
    const released = held && isCutOff(held) && ["none", "releasing"].includes(record.isolation);
    const isolation = released ? null : (held?.isolationRecord ?? null);
    return assembleDevice(record, parts.get(record.id) ?? {}, isolation);
  });
  await write(db, account, devices);
}

export interface PartChange {
  id: string;
  /** A part that is given as undefined is removed. */
  parts: DeviceParts;
}

/** A part may come before its device does, and then waits for it. */
export async function saveParts(
  db: Db,
  account: string,
  changes: readonly PartChange[],
): Promise<void> {
  if (changes.length === 0) return;
  const ids = idsOf(changes);
  const before = await findParts(db, account, ids);
  const after = changes.map(({ id, parts }) => ({ id, parts: { ...before.get(id), ...parts } }));
  const rows = after.map(({ id, parts }) => ({ account, id, item: JSON.stringify(parts) }));
  await deleteByIds(db, "deviceParts", account, ids);
  await upsert(
    db,
    "deviceParts",
    rows.filter(({ item }) => item !== "{}"),
  );

  const held = await findDevices(db, account, ids);
  const devices = after.flatMap(({ id, parts }) => {
    const device = held.get(id);
    return device ? assembleDevice(device, parts, device.isolationRecord) : [];
  });
  await write(db, account, devices);
}

/** Call it under the mirror's lock. */
export async function changeIsolationRecords(
  db: Db,
  account: string,
  ids: readonly string[],
  change: (device: Device) => IsolationRecord | null,
): Promise<void> {
  const devices = [...(await findDevices(db, account, ids)).values()];
  await write(
    db,
    account,
    devices.map((device) => ({ ...device, isolationRecord: change(device) })),
  );
  if (devices.length > 0) await raiseRevision(db, account, deviceList.name);
}

/** By the id in the form that searches hold it. */
export async function deviceWithKey(
  db: Db,
  account: string,
  idKey: string,
): Promise<Device | undefined> {
  const rows = await db
    .selectFrom("devices")
    .select("item")
    .where((where) => where.and({ account, idKey }))
    .execute();
  return toDevices(rows)[0];
}

export async function devicesOfUser(
  db: Db,
  account: string,
  spellings: string[],
): Promise<Device[]> {
  const loggedOn = db
    .selectFrom("deviceTerms")
    .select("id")
    .where((where) => where.and({ account, field: "user" }))
    .where("value", "in", spellings.map(keyOf));
  const query = db.selectFrom("devices").select("item").where("account", "=", account);
  return toDevices(await query.where("id", "in", loggedOn).orderBy("hostKey").execute());
}
