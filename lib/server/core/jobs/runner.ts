import { randomUUID } from "node:crypto";
import { performance } from "node:perf_hooks";
import { setImmediate as nextRound, setTimeout as delay } from "node:timers/promises";
import type { Logger } from "pino";
import { attachmentsOf, inTransaction, type Db } from "@/lib/db/engine/database";
import {
  claimableJobs,
  claimJob,
  holdClaim,
  releaseJob,
  renewClaims,
  rewindJobs,
  type ClaimedJob,
} from "@/lib/db/jobs/jobs";
import { ageOf, MINUTE, SECOND, type Clock } from "@/lib/model/time/time";
import type { Job, JobKind } from "./job";

const TICK = 200;
/** However many urgent jobs end, checks for due ones are this far apart. */
const MIN_TICK = 20;
/** The pause before each batch of a long job, while an urgent one runs. */
const GIVE_WAY = 15;
/** While the web thread is busy, long jobs rest this many times as long as they have worked. */
const REST_FACTOR = 3;
const MAX_REST = 600;
const HEARTBEAT = 2 * SECOND;
/** How long a dead server's jobs wait before another server can claim them. */
export const CLAIM_TTL = 8 * SECOND;
const FIRST_RETRY = 5 * SECOND;
const MAX_RETRY_DELAY = 5 * MINUTE;
export const STALLED_AFTER = 15 * SECOND;
const GRACE_ON_STOP = 3 * SECOND;

interface Run {
  job: ClaimedJob;
  isUrgent: boolean;
  abort: AbortController;
  done: Promise<void>;
}

/**
 * Runs the jobs that are due. Several servers may each run one, and coordinate through claims in
 * the database.
 */
export class JobRunner {
  private readonly kinds = new Map<string, JobKind>();
  private readonly runs = new Set<Run>();
  /** How often in a row each job has thrown. A server that takes over starts from the shortest wait. */
  private readonly failures = new Map<string, number>();
  private readonly stopping = new AbortController();
  private loop: Promise<void> | undefined;
  private lastBatch: Promise<void> = Promise.resolve();
  private onTick: (() => void) | undefined;
  private tickSoon = (): void => undefined;
  private lastTick = -Infinity;
  private lastHeartbeat = -Infinity;
  private loopUse = performance.eventLoopUtilization();

  constructor(private readonly parts: { db: Db; now: Clock; log: Logger }) {}

  define(kinds: readonly JobKind[]): void {
    for (const kind of kinds) this.kinds.set(kind.name, kind);
  }

  get healthy(): boolean {
    return !this.stopping.signal.aborted && ageOf(this.lastTick, this.parts.now()) < STALLED_AFTER;
  }

  /** `onTick` is called after each successful check for due jobs. */
  async start(onTick?: () => void): Promise<void> {
    this.onTick = onTick;
    await this.tick();
    this.loop = this.keepTicking();
  }

  /** Runs all due jobs, and any that they make due, to completion. For a runner that is not started. */
  async drain(): Promise<void> {
    do {
      await this.idle();
      await this.tick();
    } while (this.runs.size > 0);
  }

  /** Gives running jobs a moment to end by themselves, then calls `interrupt` and waits for them. */
  async stop(interrupt: () => Promise<void>): Promise<void> {
    this.stopping.abort();
    await this.loop;
    for (const { abort } of this.runs) abort.abort();
    await Promise.race([this.idle(), delay(GRACE_ON_STOP, undefined, { ref: false })]);
    await interrupt();
    await this.idle();
  }

  private async idle(): Promise<void> {
    await Promise.all(Array.from(this.runs, ({ done }) => done));
  }

  private async keepTicking(): Promise<void> {
    let failing = false;
    while (!this.stopping.signal.aborted) {
      const urgentEnded = new Promise<void>((resolve) => (this.tickSoon = resolve));
      try {
        await this.tick();
        failing = false;
      } catch (error) {
        if (!failing) this.parts.log.error({ err: error }, "Jobs cannot be read from the database");
        failing = true;
      }
      await Promise.race([delay(TICK), urgentEnded.then(() => delay(MIN_TICK))]);
    }
  }

  private async tick(): Promise<void> {
    const { db, now } = this.parts;
    if (ageOf(this.lastHeartbeat, now()) >= HEARTBEAT) await this.heartbeat();
    for (const kind of this.kinds.values()) await kind.wake?.();
    for (const key of await claimableJobs(db, now())) {
      const kind = this.kinds.get(key.kind);
      const ofKind = [...this.runs].filter(({ job }) => job.kind === key.kind);
      const runsHere = ofKind.some(({ job }) => job.subject === key.subject);
      if (!kind || runsHere || ofKind.length >= kind.parallel) continue;
      const job = { ...key, claim: randomUUID() };
      if (await claimJob(db, job, now(), now() + CLAIM_TTL)) this.begin(kind, job);
    }
    this.lastTick = now();
    this.onTick?.();
  }

  private async heartbeat(): Promise<void> {
    const { db, now, log } = this.parts;
    const runs = [...this.runs];
    const claims = runs.map(({ job }) => job.claim);
    const renewed = claims.length > 0 ? await renewClaims(db, claims, now() + CLAIM_TTL) : [];
    for (const { job, abort } of runs) if (!renewed.includes(job.claim)) abort.abort();
    if (await rewindJobs(db, now(), now() + CLAIM_TTL))
      log.warn("The clock was set back, or is behind another server's. Waiting jobs are run now");
    this.lastHeartbeat = now();
  }

  /** A runner that only drains has nobody waiting for it. */
  private giveWay(lastBatchMs: number): Promise<void> {
    if (!this.loop) return nextRound();
    const worked = Math.max(performance.eventLoopUtilization(this.loopUse).active, lastBatchMs);
    this.loopUse = performance.eventLoopUtilization();
    const isWebBusy = attachmentsOf(this.parts.db).flags.get("webIsBusy");
    const pause = Math.max(
      isWebBusy ? Math.min(REST_FACTOR * worked, MAX_REST) : 0,
      [...this.runs].some(({ isUrgent }) => isUrgent) ? GIVE_WAY : 0,
    );
    return pause >= 1 ? delay(pause) : nextRound();
  }

  private begin(kind: JobKind, job: ClaimedJob): void {
    const abort = new AbortController();
    const done = this.runToEnd(kind, job, abort).finally(() => {
      this.runs.delete(run);
      if (run.isUrgent) this.tickSoon();
    });
    const run = { job, isUrgent: kind.isUrgent ?? false, abort, done };
    this.runs.add(run);
  }

  private async runToEnd(kind: JobKind, job: ClaimedJob, abort: AbortController): Promise<void> {
    const { db, now, log } = this.parts;
    const write: Job["write"] = (lock, work) =>
      inTransaction(db, lock, async (trx) => {
        if (await holdClaim(trx, job, now() + CLAIM_TTL)) return work(trx);
        abort.abort();
        throw new Error("Another server has taken this job over");
      });
    const beforeBatch: Job["beforeBatch"] = (lastBatchMs = 0) =>
      kind.isUrgent
        ? nextRound()
        : (this.lastBatch = this.lastBatch.then(() => this.giveWay(lastBatchMs)));
    const report = (error: unknown): void =>
      log.error({ err: error, kind: job.kind, subject: job.subject }, "A job failed");

    const name = `${job.kind} ${job.subject}`;
    const failures = this.failures.get(name) ?? 0;
    this.failures.delete(name);
    const nextAt = await kind
      .run({ subject: job.subject, signal: abort.signal, write, beforeBatch })
      .catch((error: unknown) => {
        if (abort.signal.aborted) return now();
        report(error);
        this.failures.set(name, failures + 1);
        return now() + Math.min(FIRST_RETRY * 2 ** failures, MAX_RETRY_DELAY);
      });
    // If this fails too, the claim runs out and the job is taken up again.
    await releaseJob(db, job, nextAt).catch(report);
  }
}
