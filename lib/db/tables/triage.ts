import type { Disposition } from "@/lib/model/incident";
import type { Time } from "./values";

export interface TriageTables {
  /** What Parapet and its people know of an incident. No sync deletes it; only retention does. */
  incidentTriage: {
    account: string;
    id: string;
    /** By Parapet's clock, unlike the incident's own times. */
    firstSeenAt: Time;
    assignee: string | null;
    disposition: Disposition | null;
    /** When a person last changed its status or assignee in Parapet, and who. */
    changedAt: Time | null;
    changedBy: string | null;
  };
}
