import type { Db } from "@/lib/db/engines";
import type { Target, TargetChange } from "@/lib/db/operation-targets";

/** How one kind of operation is sent and confirmed. All else is the same for every kind. */
export interface Worker {
  /** How many targets one call takes. */
  batchSize: number;
  /** Makes the call, and answers what became of each target. A failed call is thrown. */
  send: (
    account: string,
    targets: [Target, ...Target[]],
  ) => Promise<(target: Target) => TargetChange>;
  /**
   * Looks at targets that are sent or unknown, and answers any news of each.
   * Only when `live` is set may it call the upstream; otherwise the mirror must do.
   */
  confirm: (
    account: string,
    targets: Target[],
    live: boolean,
  ) => Promise<(target: Target) => TargetChange | undefined>;
}

/** For a kind that changes only Parapet's own records, and so can never be left in doubt. */
export interface LocalWorker {
  batchSize: number;
  /** Runs in the transaction that stores what it answers. */
  apply: (trx: Db, account: string, targets: Target[]) => Promise<(target: Target) => TargetChange>;
}

/** Every change to any operation holds this lock, because one operation may supersede another. */
export const OPERATIONS_LOCK = "operations";

export const OPERATION_JOB = "operation";
