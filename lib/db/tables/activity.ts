import type { Entry } from "@/lib/model/activity/activity";
import type { Flag, Json, Time } from "./values";

export interface ActivityTables {
  /** Never updated. An incident's entries stay for as long as the incident does. */
  activity: Pick<Entry, "position" | "account" | "kind" | "subjectType" | "subjectId"> & {
    time: Time;
    author: Json;
    backfill: Flag;
    facts: Json;
  };
  /** Has one row. */
  activityLog: {
    /** A restore changes it, because positions after the backup are then given out again. */
    epoch: string;
    /** The position of the latest entry. */
    head: number;
    /** Entries up to this position have left the feed. */
    trimmedThrough: number;
    /** Entries up to this position came from a backup. */
    restoredThrough: number;
    /** The latest restore. What the original did between its backup and then is not known. */
    restoredAt: Time | null;
  };
  /** When an account was last connected, switched on or restored. What is older is backfill. */
  backfillBoundaries: { account: string; since: Time };
  /** Live entries and backfill each have a cursor, so that neither waits for the other. */
  activityCursors: {
    consumer: string;
    account: string;
    backfill: Flag;
    position: number;
    /** How often the next entry has failed, and when it last did. */
    failures: number;
    failedAt: Time | null;
  };
  /** Entries that a consumer gave up on. */
  setAsideEntries: { consumer: string; position: number; account: string; setAsideAt: Time };
}
