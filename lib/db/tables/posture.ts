import type { Json, Key, Keyed, Term, Time } from "./values";

export interface HolderColumns {
  account: string;
  deviceId: string;
  deviceKey: Key;
  hostName: string;
  hostKey: Key;
  hostOrder: Key;
  type: string;
  platform: string;
}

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

interface Program extends Keyed {
  name: string;
  nameKey: Key;
  version: string | null;
  versionKey: Key;
  versionOrder: Key;
  publisher: string | null;
  publisherKey: Key;
  isPatch: string;
  searchText: string;
}

interface ProgramCopy extends HolderColumns {
  programId: string;
  installed: Time | null;
  sizeBytes: number | null;
}

export interface PostureTables {
  events: Keyed & {
    idKey: Key;
    eventKey: Key;
    type: string;
    timestamp: Time | null;
    timeKey: Time;
    outcome: string;
    action: string;
    ran: string;
    reachedData: string;
    deviceKey: Key;
    hostKey: Key;
    hostOrder: Key;
    name: string | null;
    nameKey: Key;
    pathKey: Key;
    searchText: string;
    item: Json;
  };
  /** Its host, user, hashes, addresses and MITRE ids. */
  eventTerms: Term;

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

  programs: Program;
  programCopies: ProgramCopy;
  /** A view. */
  installations: Program & ProgramCopy & { idKey: Key; installedKey: Time };
}
