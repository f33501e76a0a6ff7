import type { Generated } from "kysely";
import type { DueState } from "@/lib/model/incidents/due-state";
import type { ClockTarget } from "@/lib/model/incidents/incident";
import type { Json, Key, Time } from "./values";

export interface ClockTables {
  /** See `IncidentClock`. Backfill has no row until someone works on it. Only retention deletes one. */
  incidentClocks: {
    account: string;
    id: string;
    detectedAt: Time | null;
    pauses: Json;
    quietUntil: Time;
    /** When the account's job has to look at it next. */
    checkAt: Time | null;
    acknowledgeDueAt: Time | null;
    acknowledgeMissedAt: Time | null;
    acknowledgeSeconds: number | null;
    acknowledgedAt: Time | null;
    acknowledgedBy: string | null;
    closeDueAt: Time | null;
    closeMissedAt: Time | null;
    closeSeconds: number | null;
    closedAt: Time | null;
    closedBy: string | null;
    /** The operation that closed it, so that a bulk close can be counted once. */
    closedIn: string | null;
  };
}

/** The columns of `incidents` that are copies from its clock. */
export interface ClockCopies {
  /** Also true of backfill that was acknowledged at a time that nobody knows. */
  acknowledged: "true" | "false";
  acknowledgedAt: Generated<Time | null>;
  acknowledgedBy: Generated<string | null>;
  closedAt: Generated<Time | null>;
  closedBy: Generated<string | null>;
  closedByKey: Generated<Key>;
  /** With no due time these are 0 and the largest number, so that either order has it last. */
  dueAt: Generated<Time>;
  dueKey: Generated<Time>;
  dueTarget: Generated<ClockTarget | null>;
  /** Stored, and moved on by a job, so that it changes with the list's revision like all else. */
  dueState: Generated<DueState>;
}
