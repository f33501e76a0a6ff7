import type { IncidentsRead } from "@/lib/model/reports/snapshot";
import type { Json, Time } from "./values";

type Count = number | null;

export interface SnapshotTables {
  /** Parapet's own: the vendor cannot give a past day again. Null is a part that was not read. */
  snapshots: {
    account: string;
    /** In the zone that the account had then. */
    day: string;
    takenAt: Time;
    incidents: IncidentsRead;
    devices: Count;
    protected: Count;
    encryptable: Count;
    encrypted: Count;
    /** Columns, so that the trend of many accounts is one sum. */
    riskCritical: Count;
    riskHigh: Count;
    riskMedium: Count;
    riskNone: Count;
    patches: Json | null;
    licences: Json | null;
  };
}
