import type { Transaction } from "@/lib/db/engine/database";

/** One run of a job. */
export interface Job {
  subject: string;
  /** Aborted when the server stops, or another one has taken the job over. */
  signal: AbortSignal;
  /** A transaction that goes ahead only while this server still holds the job. */
  write: <Result>(lock: string, work: (trx: Transaction) => Promise<Result>) => Promise<Result>;
  /**
   * Long jobs await this, and so take turns. An urgent job then waits for one batch, not for all.
   * A job that works on other threads says how long its last batch took.
   */
  beforeBatch: (lastBatchMs?: number) => Promise<void>;
}

export interface JobKind {
  name: string;
  /** How many may run at once on one server. */
  parallel: number;
  /** Long jobs give way to it, and what it has made due starts as soon as it ends. */
  isUrgent?: boolean;
  /** Called before each check for due jobs, to schedule one if there is work. It must be cheap. */
  wake?: () => Promise<void>;
  /**
   * Returns when to run again, or null for never. If it throws, it is retried with backoff. It may
   * also be run early, so a job that must happen at a set time has to check the clock.
   */
  run: (job: Job) => Promise<number | null>;
}
