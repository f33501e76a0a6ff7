import {
  fleetCve,
  missingPatch,
  openCve,
  patchSummary,
  unpatchedDevice,
} from "@/lib/model/patches/patch";
import {
  cveList,
  fleetCveList,
  missingPatchList,
  patchSummaryList,
  unpatchedDeviceList,
} from "@/lib/model/patches/patch-lists";
import { listRoute } from "@/lib/api/list-route";

const permission = "risk:read";

export const listMissingPatches = listRoute({
  path: "/patches",
  summary: "List missing patches: a row for each device and each patch that it lacks",
  permission,
  list: missingPatchList,
  item: missingPatch,
});

export const listPatchSummaries = listRoute({
  path: "/patches/by-patch",
  summary: "List patches, with how many devices lack each",
  permission,
  list: patchSummaryList,
  item: patchSummary,
});

export const listUnpatchedDevices = listRoute({
  path: "/patches/by-device",
  summary: "List devices that lack a patch, with how many they lack",
  permission,
  list: unpatchedDeviceList,
  item: unpatchedDevice,
});

export const listCves = listRoute({
  path: "/patches/by-cve",
  summary: "List CVEs, with how many devices lack a fix for each",
  description: "A CVE has a row for each account; `/cves` has one across them.",
  permission,
  list: cveList,
  item: openCve,
});

export const listFleetCves = listRoute({
  path: "/cves",
  summary: "List CVEs across accounts: one row for each, with its products",
  description:
    "`accepted:true` means accepted in any of a row's accounts, and `accepted:false` not in " +
    "all.",
  permission,
  list: fleetCveList,
  item: fleetCve,
});
