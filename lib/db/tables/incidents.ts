import type { Disposition } from "@/lib/model/incidents/incident";
import type { Json, Time } from "./values";

export interface IncidentTables {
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
    /** As last read, to tell when it was changed at the upstream. */
    status: string;
    /** Sent by Parapet and not read back yet. Its arrival is no further change. */
    awaitedStatus: string | null;
    /** Who sent it, and with which disposition, for the activity log. */
    sentChange: Json | null;
    /** The revision of the account's incidents at which this field last changed. */
    statusRevision: number;
    /** Null for a change at the upstream. */
    statusBy: string | null;
    statusDecision: string | null;
    assigneeRevision: number;
    assigneeBy: string | null;
    /** Each comment made in Parapet, folded and after a line break. It ends the `searchText`. */
    commentText: string;
  };
  /** The writes that are being sent or wait for their turn. */
  incidentWrites: {
    holder: string;
    account: string;
    id: string;
    position: number;
    renewedAt: Time;
  };
  /** Changes to one incident that came with an `Idempotency-Key`. */
  incidentRequests: {
    requestedBy: string;
    idempotencyKey: string;
    digest: string;
    requestedAt: Time;
    /** The revision of the account's incidents when the request first arrived. */
    revision: number;
    /** `sent` while it is not known whether the upstream took it. */
    state: "unsent" | "sent" | "done";
    /** How many identical comments the incident already had. */
    alikeBefore: number;
  };
}
