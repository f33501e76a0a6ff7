import type { HolderColumns } from "./devices";
import type { Json, Key, Keyed, Time } from "./values";

interface Patch extends Keyed {
  patchKey: Key;
  nameKey: Key;
  criticality: string;
  rank: number;
  released: Time | null;
  releasedKey: Time;
  program: string | null;
  programKey: Key;
  vendor: string | null;
  vendorKey: Key;
  restart: string;
  manual: string;
  system: string;
  searchText: string;
  item: Json;
}

interface PatchNeed extends HolderColumns {
  patchId: string;
  availability: string;
}

export interface PatchTables {
  patches: Patch;
  /** The id is the CVE's. */
  patchCves: Keyed & { patchId: string; cveKey: Key };
  patchNeeds: PatchNeed;
  unpatchedDevices: Keyed &
    HolderColumns & {
      patches: number;
      critical: number;
      oldest: Time;
      patchManagement: string;
      searchText: string;
    };
  /** A view. */
  missingPatches: Patch & PatchNeed & { idKey: Key };
  /** A view. */
  cves: Pick<Patch, keyof Keyed | "searchText" | "rank" | "released" | "releasedKey"> & {
    patches: number;
  };
}
