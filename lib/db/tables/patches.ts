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
  exploitedFlaws: {
    /** In upper case. */
    cve: string;
    cveKey: Key;
    vendor: string | null;
    product: string | null;
    name: string | null;
    addedAt: Time | null;
    dueAt: Time | null;
    ransomware: 0 | 1;
  };
  /** One row, once a list has been read. */
  exploitedList: {
    id: 1;
    version: string | null;
    releasedAt: Time | null;
    readAt: Time;
    origin: "upload" | "download";
    count: number;
  };
  /** One row, once a download has been switched on or tried. */
  exploitedDownload: { id: 1; fromCisa: 0 | 1; triedAt: Time | null; lastError: string | null };
  /** A view. */
  missingPatches: Patch & PatchNeed & { idKey: Key };
  /** A view. */
  cves: Pick<Patch, keyof Keyed | "searchText" | "rank" | "released" | "releasedKey"> & {
    patches: number;
  };
}
