import type { Transaction } from "@/lib/db/engine/database";
import type { Target, TargetChange } from "@/lib/db/operations/operation-targets";
import type { StepOperation } from "@/lib/model/operations/operation-steps";
import type { Services } from "@/lib/server/core/services";

/** What a read showed of a target's record. The engine decides what that proves. */
export interface Observation {
  /** In the same words as `inspect` gives, so that the two can be compared. */
  state: string;
  /** Whether it is the state that the operation asked for. */
  isDone: boolean;
  /** When the upstream was asked. A read from before the call is ignored. */
  readAt: number;
  /** What to say of a target that was accepted and is not done yet. */
  detail?: string;
}

/** How one kind of operation is sent and confirmed. All else is the same for every kind. */
export interface Worker {
  /** How many targets one call takes. */
  batchSize: number;
  /** Reads the pending targets into the mirror, for `inspect`. If it throws a problem, they wait. */
  refresh?: (account: string, targets: Target[]) => Promise<unknown>;
  /**
   * Runs in the transaction that marks the targets as sending, and so makes no call. Returns each
   * record's state (null if that is not known), or `skipped(…)` for one that must not be sent.
   */
  inspect?: (
    trx: Transaction,
    account: string,
    targets: Target[],
  ) => Promise<(target: Target) => string | null | TargetChange>;
  /** Makes the call, and returns what became of each target. A failed call is thrown. */
  send: (
    account: string,
    targets: [Target, ...Target[]],
  ) => Promise<(target: Target) => TargetChange>;
  /**
   * Looks at targets that are sent or unknown. Returns an observation of the record, or a change if
   * the upstream reports on the call itself, as it does for an action or a task. Only when `live`
   * is set may it call the upstream; otherwise the mirror must do.
   */
  confirm: (
    account: string,
    targets: Target[],
    live: boolean,
  ) => Promise<(target: Target) => Observation | TargetChange | undefined>;
  /** Stores what follows from targets that a read has confirmed, in the transaction that says so. */
  onConfirmed?: (trx: Transaction, account: string, targets: Target[]) => Promise<void>;
}

/** For a kind that changes only Parapet's own records, and so can never be left in doubt. */
export interface LocalWorker {
  batchSize: number;
  /** Runs in the transaction that stores its result. */
  apply: (
    trx: Transaction,
    account: string,
    targets: Target[],
  ) => Promise<(target: Target) => TargetChange>;
}

/** The result that `inspect`, `send` or `apply` returns for a target that it skips. */
export function skipped(reason: string): TargetChange {
  return { outcome: "cancelled", detail: reason, sentAt: null };
}

/** Every change to any operation holds this lock, because one operation may supersede another. */
export const OPERATIONS_LOCK = "operations";

export const OPERATION_JOB = "operation";

/** Chooses the worker for an operation, or for one step of it, by its kind. */
export type WorkerFor = (services: Services, operation: StepOperation) => Worker | LocalWorker;
