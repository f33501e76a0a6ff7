import {
  availabilityLabels,
  criticalityLabels,
  criticalityRank,
  type Holding,
  type PatchFacts,
  type PatchNeed,
} from "@/lib/model/patch";
import { searchText } from "@/lib/model/search/fold";
import { insertAll, upsert } from "./bulk-writes";
import { choiceKey, deleteByIds, flagKey, keyOf } from "./columns";
import type { Db } from "./engines";
import { deleteHoldings, holderColumns } from "./holders";
import type { Tables } from "./tables";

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
  const devices = holdings.map(({ holder, rows }) => ({ columns: holderColumns(holder), rows }));
  const needs = devices.flatMap(({ columns, rows }) =>
    rows.map(({ patchId, availability }) => ({
      ...columns,
      patchId,
      availability: choiceKey(availabilityLabels, availability),
    })),
  );
  await insertAll(db, "patchNeeds", needs);
  const sums = devices.map(({ columns, rows }) => ({
    ...columns,
    id: columns.deviceId,
    patches: rows.length,
    critical: rows.filter(({ criticality }) => criticality === "critical").length,
    oldest: Math.min(...rows.map(({ released }) => timeOf(released))),
    searchText: columns.hostKey,
  }));
  await upsert(db, "unpatchedDevices", sums);
}
