// A device's row joins several sources, each of which changes by itself.
import { setImmediate as yieldToRequests } from "node:timers/promises";
import { sql } from "kysely";
import { upsert } from "@/lib/db/engine/bulk-writes";
import {
  choiceKey,
  deleteByIds,
  fromJson,
  inBatches,
  keyOf,
  readInBatches,
  withinScope,
} from "@/lib/db/engine/columns";
import type { Db, Transaction } from "@/lib/db/engine/database";
import { replaceTerms, termsOf } from "@/lib/db/lists/terms";
import { bumpRevision } from "@/lib/db/sync/revisions";
import type { Tables } from "@/lib/db/tables";
import {
  isCutOff,
  isReleased,
  inventoryRecord,
  deviceParts,
  type Device,
  type DeviceParts,
  type InventoryRecord,
  type StoredDevice,
} from "@/lib/model/devices/device";
import { assembleDevice } from "@/lib/model/devices/device-health";
import { incidentList } from "@/lib/model/incidents/incident-list";
import type { AccountScope } from "@/lib/model/people/people";
import { factorLabels } from "@/lib/model/risk/risk-factors";
import { toDeviceRow, toDevices } from "./device-list";
import { latestIsolations, updateIsolations } from "./isolations";

const idsOf = (records: readonly { id: string }[]): string[] => records.map(({ id }) => id);

export async function findDevices(
  db: Db,
  account: string,
  ids: readonly string[],
): Promise<Map<string, Device>> {
  const found = new Map<string, Device>();
  for (const [index, batch] of inBatches(ids).entries()) {
    // SQLite queries block the event loop, and parsing 10,000 devices takes a second.
    if (index > 0) await yieldToRequests();
    const rows = await db
      .selectFrom("devices")
      .select("item")
      .where("account", "=", account)
      .where("id", "in", batch)
      .execute();
    for (const device of await toDevices(rows, db)) found.set(device.id, device);
  }
  return found;
}

export async function devicesNamed(db: Db, account: string, hostName: string): Promise<Device[]> {
  const query = db.selectFrom("devices").select("item");
  return toDevices(
    await query.where((where) => where.and({ account, hostKey: keyOf(hostName) })).execute(),
    db,
  );
}

/** By id, without the cost of reading each device whole. A code that has no word is `unknown`. */
export async function findDeviceTypes(
  db: Db,
  account: string,
  ids: readonly string[],
): Promise<Map<string, string>> {
  const query = db.selectFrom("devices").select(["id", "type"]).where("account", "=", account);
  const rows = await readInBatches(ids, (batch) => query.where("id", "in", batch));
  return new Map(rows.map(({ id, type }) => [id, type]));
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

/** Incidents show whether their devices are isolated, so they change when that does. */
async function refreshIncidents(db: Db, account: string, rows: Tables["devices"][]): Promise<void> {
  const stored = await db
    .selectFrom("devices")
    .select(["id", "isolation"])
    .where("account", "=", account)
    .where("id", "in", idsOf(rows))
    .execute();
  const before = new Map(stored.map(({ id, isolation }) => [id, isolation]));
  if (rows.some(({ id, isolation }) => isolation !== (before.get(id) ?? "none")))
    await bumpRevision(db, account, incidentList.name);
}

async function saveTerms(db: Db, account: string, devices: StoredDevice[]): Promise<void> {
  if (devices.length === 0) return;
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

/** Ends the isolation record, and any timed release, of a device that was released by anyone. */
async function followIsolations(
  trx: Transaction,
  account: string,
  records: readonly InventoryRecord[],
): Promise<void> {
  const latest = await latestIsolations(trx, account, idsOf(records));
  const isolated = records.filter(({ id }) => latest.get(id)?.isOver === 0);
  const before = await findDevices(trx, account, idsOf(isolated));
  const tookHold = ({ id }: InventoryRecord): boolean => latest.get(id)?.tookHold === 1;
  const released = isolated.filter((record) => {
    const stored = before.get(record.id);
    return isReleased(record) && (tookHold(record) || (stored && isCutOff(stored)));
  });
  const cutOff = isolated.filter((record) => isCutOff(record) && !tookHold(record));
  await updateIsolations(trx, account, idsOf(released), { isOver: 1 });
  await updateIsolations(trx, account, idsOf(cutOff), { tookHold: 1 });
}

async function noteReleases(
  trx: Transaction,
  account: string,
  records: readonly InventoryRecord[],
  at: number,
): Promise<void> {
  const free = idsOf(records.filter(isReleased));
  const wereCutOff = await readInBatches(free, (batch) =>
    trx
      .selectFrom("devices")
      .select("id")
      .where("account", "=", account)
      .where("id", "in", batch)
      .where(sql`isolation || ''`, "in", ["isolated", "isolating"]),
  );
  await upsert(
    trx,
    "deviceReleases",
    wereCutOff.map(({ id }) => ({ account, id, at })),
  );
}

export async function saveInventory(
  trx: Transaction,
  account: string,
  records: readonly InventoryRecord[],
  readAt: number,
): Promise<void> {
  if (records.length === 0) return;
  await noteReleases(trx, account, records, readAt);
  await followIsolations(trx, account, records);
  const parts = await findParts(trx, account, idsOf(records));
  const devices = records.map((record) => assembleDevice(record, parts.get(record.id) ?? {}));
  const rows = devices.map(toDeviceRow);
  await refreshIncidents(trx, account, rows);
  await upsert(trx, "devices", rows);
  await saveTerms(trx, account, devices);
}

export interface PartChange {
  id: string;
  /** A part that is given as undefined is removed. */
  parts: DeviceParts;
}

/** No part changes these, and SQLite writes an index again if its column is merely assigned. */
const INDEXED = ["idKey", "hostKey", "hostOrder", "domainKey", "addressKey"];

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
  await deleteByIds(db, "deviceParts", account, idsOf(rows.filter(({ item }) => item === "{}")));
  await upsert(
    db,
    "deviceParts",
    rows.filter(({ item }) => item !== "{}"),
  );

  const existing = await findDevices(db, account, ids);
  const devices = after.flatMap(({ id, parts }) => {
    const device = existing.get(id);
    return device ? assembleDevice(inventoryRecord.parse(device), parts) : [];
  });
  await upsert(db, "devices", devices.map(toDeviceRow), { insertOnly: INDEXED });
  if (changes.some(({ parts }) => "factors" in parts)) await saveTerms(db, account, devices);
}

/** Finds a device by its folded id, as searches use it. */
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
  return (await toDevices(rows, db))[0];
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
  return toDevices(await query.where("id", "in", loggedOn).orderBy("hostOrder").execute(), db);
}
