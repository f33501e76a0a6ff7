import { accountsIn } from "@/lib/db/connections/connections";
import { deleteByIds } from "@/lib/db/engine/columns";
import type { Db } from "@/lib/db/engine/database";
import { exploitedListOf } from "@/lib/db/exploited/flaws";
import { fleetCveSource } from "@/lib/db/patches/fleet-cves";
import {
  cveSource,
  missingPatchSource,
  patchSummarySource,
  unpatchedDeviceSource,
} from "@/lib/db/patches/patch-lists";
import { deletePatchNeeds, savePatches, savePatchNeeds } from "@/lib/db/patches/patches";
import type { MissingData } from "@/lib/model/lists/list";
import type {
  FleetCve,
  MissingPatch,
  OpenCve,
  PatchSummary,
  UnpatchedDevice,
} from "@/lib/model/patches/patch";
import { missingPatchList } from "@/lib/model/patches/patch-lists";
import { commonScope, type AccountScope } from "@/lib/model/people/people";
import { requiredAccounts } from "@/lib/model/search/account-terms";
import { mentions } from "@/lib/model/search/parse";
import { HOUR } from "@/lib/model/time/time";
import type { ServedList } from "@/lib/server/core/lists/served-list";
import { mirrorCoverage } from "@/lib/server/core/sync/freshness";
import { mirroredSnapshot } from "@/lib/server/core/sync/snapshot";
import { patchNeed, patchShape, readPatch } from "@/lib/upstream/endpoint/read-patches";

export const mirroredPatches = mirroredSnapshot({
  list: missingPatchList,
  doubtedAs: "patches",
  passEveryMs: 6 * HOUR,
  from: (endpoint) => endpoint.patches,
  shape: patchShape,
  entries: {
    read: readPatch,
    save: savePatches,
    remove: (trx, account, ids) => deleteByIds(trx, "patches", account, ids),
  },
  holdings: { row: patchNeed, save: savePatchNeeds, remove: deletePatchNeeds },
});

/** Without CISA's list, a search for exploited flaws finds none, which must not read as all clear. */
export async function missingExploitedList(db: Db, scope: AccountScope): Promise<MissingData[]> {
  if (await exploitedListOf(db)) return [];
  const reason = "Which flaws are exploited is not known: CISA's list has not been read.";
  return (await accountsIn(db, scope)).map(({ id }) => ({ account: id, reason }));
}

const coverage: ServedList<unknown>["coverage"] = async (context, only, search) => {
  const covered = await mirrorCoverage(context, [mirroredPatches], only);
  if (!mentions(search, "exploited") && !mentions(search, "ransomware")) return covered;
  const unknown = await missingExploitedList(context.db, covered.scope);
  return { ...covered, incomplete: [...covered.incomplete, ...unknown] };
};

const exploitation = ["exploited", "ransomware"] as const;
const holder = ["account", "deviceId", "hostName", "type", "platform"] as const;
const patch = [
  "patchId",
  "name",
  "program",
  "programVersion",
  "vendor",
  "criticality",
  "released",
  "restarts",
  "manualDownload",
  "downloadUrl",
  "cves",
] as const;

export const servedMissingPatches: ServedList<MissingPatch> = {
  source: missingPatchSource,
  coverage,
  csv: [...holder, ...patch, "availability", ...exploitation, "accepted"],
};

export const servedPatchSummaries: ServedList<PatchSummary> = {
  source: patchSummarySource,
  coverage,
  csv: ["account", ...patch, "devices", ...exploitation, "accepted"],
};

export const servedUnpatchedDevices: ServedList<UnpatchedDevice> = {
  source: unpatchedDeviceSource,
  coverage,
  csv: [...holder, "patches", "critical", "oldest", "patchManagement", ...exploitation],
};

export const servedCves: ServedList<OpenCve> = {
  source: cveSource,
  coverage,
  csv: [
    "account",
    "id",
    "criticality",
    "released",
    "patches",
    "devices",
    ...exploitation,
    "accepted",
  ],
};

export const servedFleetCves: ServedList<FleetCve> = {
  source: fleetCveSource,
  // A search for some accounts must also leave the others out of each row's sums.
  coverage(context, only, search) {
    const scope = commonScope(context.actor.scope, requiredAccounts(search) ?? "all");
    const actor = only === undefined ? { ...context.actor, scope } : context.actor;
    return coverage({ ...context, actor }, only, search);
  },
  csv: [
    "id",
    "products",
    "criticality",
    "released",
    "patches",
    "devices",
    ...exploitation,
    "acceptedIn",
  ],
  accountsOf: ({ accounts }) => accounts,
};
