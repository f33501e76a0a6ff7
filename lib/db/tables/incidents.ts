import type { Disposition } from "@/lib/model/incidents/incident";
import type { Time } from "./values";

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
  /** Every change of an incident's assignee, for its timeline. */
  incidentAssignments: {
    account: string;
    id: string;
    revision: number;
    assignedAt: Time;
    assignedBy: string;
    assignee: string | null;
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
