import type { Role } from "@/lib/model/cases/link-rule";
import type { Flag, Json, Key, Time } from "./values";

/** What incidents are linked by. Written only under the mirror's lock of their account. */
export interface EvidenceTables {
  /** The id is the incident's. */
  clues: {
    account: string;
    id: string;
    key: Key;
    at: Time;
    /** Both are null for a clue that links nothing, and only counts as history. */
    role: Role | null;
    detail: Json | null;
  };
  /** Who had incidents on a device on each day. `device` is the key of its clue. */
  deviceUsers: { account: string; device: Key; day: number; name: Key };
  /** Incidents that wait for their account's history and devices to be read whole. */
  ungroupedIncidents: { account: string; id: string; at: Time; backfill: Flag };
}
