// A device's row joins three sources, each of which changes by itself.
import {
  isCutOff,
  protectionReport,
  type Device,
  type InventoryRecord,
  type IsolationRecord,
  type ProtectionReport,
} from "@/lib/model/device";
import { assembleDevice } from "@/lib/model/device-health";
import { deviceList } from "@/lib/model/device-list";
import type { AccountScope } from "@/lib/model/people";
import { fromJson, inBatches, keyOf, upsert, withinScope } from "./columns";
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

function write(db: Db, devices: Device[]): Promise<void> {
  return upsert(db, "devices", devices.map(toDeviceRow));
}

export async function saveInventory(
  db: Db,
  account: string,
  records: readonly InventoryRecord[],
): Promise<void> {
  if (records.length === 0) return;
  const ids = idsOf(records);
  const before = await findDevices(db, account, ids);
  const rows = await db
    .selectFrom("protectionReports")
    .selectAll()
    .where("account", "=", account)
    .where("id", "in", ids)
    .execute();
  const reports = new Map(rows.map(({ id, item }) => [id, fromJson(protectionReport, item)]));

  const devices = records.map((record) => {
    const held = before.get(record.id);
    // Whoever released the device, its isolation is over, and so is any end that it had.
    const released = held && isCutOff(held) && ["none", "releasing"].includes(record.isolation);
    return assembleDevice(
      record,
      reports.get(record.id) ?? null,
      released ? null : (held?.isolationRecord ?? null),
    );
  });
  await write(db, devices);
  const terms = records.flatMap((one) => termsOf(one, { host: [one.hostName], user: one.users }));
  await replaceTerms(db, "deviceTerms", { account, ids }, terms);
}

export async function deleteDevices(db: Db, account: string, ids: string[]): Promise<void> {
  await db.deleteFrom("devices").where("account", "=", account).where("id", "in", ids).execute();
}

/** A report may come before its device does, and then waits for it. Null removes one. */
export async function saveProtection(
  db: Db,
  account: string,
  changes: readonly { id: string; report: ProtectionReport | null }[],
): Promise<void> {
  if (changes.length === 0) return;
  const ids = idsOf(changes);
  await db
    .deleteFrom("protectionReports")
    .where("account", "=", account)
    .where("id", "in", ids)
    .execute();
  const rows = changes.flatMap(({ id, report }) =>
    report ? { account, id, item: JSON.stringify(report) } : [],
  );
  await upsert(db, "protectionReports", rows);

  const held = await findDevices(db, account, ids);
  const devices = changes.flatMap(({ id, report }) => {
    const device = held.get(id);
    return device ? assembleDevice(device, report, device.isolationRecord) : [];
  });
  await write(db, devices);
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
    devices.map((device) => ({ ...device, isolationRecord: change(device) })),
  );
  if (devices.length > 0) await raiseRevision(db, account, deviceList.name);
}
