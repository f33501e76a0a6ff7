import { deleteHoldings, holderColumns } from "@/lib/db/devices/holders";
import { insertAll, upsert } from "@/lib/db/engine/bulk-writes";
import { choiceKey, deleteByIds, flagKey, inBatches, keyOf } from "@/lib/db/engine/columns";
import type { Db } from "@/lib/db/engine/database";
import type { Tables } from "@/lib/db/tables";
import { deviceLabels } from "@/lib/model/devices/device";
import {
  availabilityLabels,
  criticalityLabels,
  criticalityRank,
  type Holder,
  type Holding,
  type PatchFacts,
  type PatchNeed,
} from "@/lib/model/patches/patch";
import { searchText } from "@/lib/model/search/fold";

/** Sorts a patch with no date after all others. */
export const UNDATED = Number.MAX_SAFE_INTEGER;

const timeOf = (released: string | null): number => (released ? Date.parse(released) : UNDATED);

function toRow(account: string, patch: PatchFacts): Tables["patches"] {
  const { patchId, name, program, vendor, released } = patch;
  return {
    account,
    id: patchId,
    patchKey: keyOf(patchId),
    nameKey: keyOf(name),
    criticality: choiceKey(criticalityLabels, patch.criticality),
    rank: criticalityRank(patch.criticality),
    released: released === null ? null : timeOf(released),
    releasedKey: timeOf(released),
    program,
    programKey: keyOf(program),
    vendor,
    vendorKey: keyOf(vendor),
    restart: flagKey(patch.restarts),
    manual: flagKey(patch.manualDownload),
    system: flagKey(patch.forOperatingSystem),
    searchText: searchText([name, program, patch.programVersion, vendor, ...patch.cves]),
    item: JSON.stringify(patch),
  };
}

export async function savePatches(db: Db, account: string, patches: PatchFacts[]): Promise<void> {
  if (patches.length === 0) return;
  const ids = patches.map(({ patchId }) => patchId);
  await upsert(
    db,
    "patches",
    patches.map((patch) => toRow(account, patch)),
  );
  await db
    .deleteFrom("patchCves")
    .where("account", "=", account)
    .where("patchId", "in", ids)
    .execute();
  const cves = patches.flatMap(({ patchId, cves }) =>
    cves.map((id) => ({ account, id, patchId, cveKey: keyOf(id) })),
  );
  await insertAll(db, "patchCves", cves);
}

export async function deletePatchNeeds(db: Db, account: string, ids: string[]): Promise<void> {
  await deleteHoldings(db, "patchNeeds", account, ids);
  await deleteByIds(db, "unpatchedDevices", account, ids);
}

export async function savePatchNeeds(
  db: Db,
  account: string,
  holdings: Holding<PatchNeed>[],
): Promise<void> {
  await deletePatchNeeds(
    db,
    account,
    holdings.map(({ holder }) => holder.deviceId),
  );
  const devices = holdings.map(({ holder, ...rest }) => ({
    columns: holderColumns(holder),
    ...rest,
  }));
  const needs = devices.flatMap(({ columns, rows }) =>
    rows.map(({ patchId, availability }) => ({
      ...columns,
      patchId,
      availability: choiceKey(availabilityLabels, availability),
    })),
  );
  await insertAll(db, "patchNeeds", needs);
  const sums = devices.map(({ columns, rows, patchManagement }) => ({
    ...columns,
    patchManagement: choiceKey(deviceLabels.state, patchManagement),
    id: columns.deviceId,
    patches: rows.length,
    critical: rows.filter(({ criticality }) => criticality === "critical").length,
    oldest: Math.min(...rows.map(({ released }) => timeOf(released))),
    searchText: columns.hostKey,
  }));
  await upsert(db, "unpatchedDevices", sums);
}

type DeviceRef = Pick<Holder, "account" | "deviceId">;

/** It is stored once for each device, and not with each of the patches that the device lacks. */
export async function patchManagementOf(
  db: Db,
  devices: readonly DeviceRef[],
): Promise<(device: DeviceRef) => string> {
  const states = new Map<string, string>();
  for (const batch of inBatches(devices, 200)) {
    const rows = await db
      .selectFrom("unpatchedDevices")
      .select(["account", "id", "patchManagement"])
      .where("account", "in", [...new Set(batch.map(({ account }) => account))])
      .where("id", "in", [...new Set(batch.map(({ deviceId }) => deviceId))])
      .execute();
    for (const row of rows) states.set(`${row.account} ${row.id}`, row.patchManagement);
  }
  return ({ account, deviceId }) => states.get(`${account} ${deviceId}`) ?? "unknown";
}
