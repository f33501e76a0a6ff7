import type { HolderColumns } from "./devices";
import type { Key, Keyed, Time } from "./values";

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

export interface SoftwareTables {
  programs: Program;
  programCopies: ProgramCopy;
  /** A view. */
  installations: Program & ProgramCopy & { idKey: Key; installedKey: Time };
}
