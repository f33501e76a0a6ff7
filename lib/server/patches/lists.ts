import { deleteByIds } from "@/lib/db/engine/columns";
import {
  cveSource,
  missingPatchSource,
  patchSummarySource,
  unpatchedDeviceSource,
} from "@/lib/db/patches/patch-lists";
import { deletePatchNeeds, savePatches, savePatchNeeds } from "@/lib/db/patches/patches";
import type {
  MissingPatch,
  OpenCve,
  PatchSummary,
  UnpatchedDevice,
} from "@/lib/model/patches/patch";
import { missingPatchList } from "@/lib/model/patches/patch-lists";
import { HOUR } from "@/lib/model/time/time";
import type { ServedList } from "@/lib/server/core/lists/served-list";
import { resourceCoverage } from "@/lib/server/core/sync/freshness";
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

const coverage = resourceCoverage(mirroredPatches);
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
  csv: [...holder, ...patch, "availability"],
};

export const servedPatchSummaries: ServedList<PatchSummary> = {
  source: patchSummarySource,
  coverage,
  csv: ["account", ...patch, "devices"],
};

export const servedUnpatchedDevices: ServedList<UnpatchedDevice> = {
  source: unpatchedDeviceSource,
  coverage,
  csv: [...holder, "patches", "critical", "oldest", "patchManagement"],
};

export const servedCves: ServedList<OpenCve> = {
  source: cveSource,
  coverage,
  csv: ["account", "id", "criticality", "released", "patches", "devices"],
};
