// The search behind each count in the patch lists.
import { searchPath } from "@/lib/model/record-paths";
import { quote } from "@/lib/model/search/tokens";

export const patchPages = {
  byPatch: "/patches",
  byDevice: "/patches/by-device",
  byCve: "/patches/by-cve",
  all: "/patches/all",
};

const searchOn =
  (page: string, field: string, ...more: string[]) =>
  ({ account, id }: { account: string | undefined; id: string }): string =>
    searchPath(page, [`${field}:${quote(id)}`, ...more].join(" "), account);

export const rowsOfPatch = searchOn(patchPages.all, "patch");
export const rowsOfDevice = searchOn(patchPages.all, "device");
export const criticalRowsOfDevice = searchOn(patchPages.all, "device", "criticality:critical");
export const devicesLackingPatch = searchOn(patchPages.byDevice, "patch");
export const devicesOpenToCve = searchOn(patchPages.byDevice, "cve");
export const patchesFixingCve = searchOn(patchPages.byPatch, "cve");
