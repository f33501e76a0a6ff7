import { on } from "node:events";
import { performance } from "node:perf_hooks";
import { Worker } from "node:worker_threads";
import { attachmentsOf } from "@/lib/db/engine/database";
import { SECOND } from "@/lib/model/time/time";
import { STALLED_AFTER } from "@/lib/server/core/jobs/runner";
import type { Services } from "@/lib/server/core/services";
import { workerPath } from "@/lib/threads/thread-pool";
import type { CallObserver } from "@/lib/upstream/transport";

/** What the thread is started with. */
export interface JobThreadData extends Pick<Services, "settings" | "demo"> {
  flags: SharedArrayBuffer;
}

/** What it tells the web server: that it has looked for jobs, or that a call has ended. */
export type JobThreadMessage = { kind: "tick" } | { kind: "call"; call: Parameters<CallObserver> };

/** The share of its time that the web thread spends on requests, from which long jobs slow down. */
const BUSY_SHARE = 0.25;
/** Requests come unevenly, so over less than this the share says little. */
const BUSY_WINDOW = SECOND;
const FIRST_RESTART = SECOND;
const MAX_RESTART_DELAY = 30 * SECOND;

/** Runs the jobs on a thread of their own, so that none holds up a request, and restarts it if it dies. */
export class JobThread {
  private worker: Worker | undefined;
  private lastTick = -Infinity;
  private restartAfter = FIRST_RESTART;
  private restart: NodeJS.Timeout | undefined;
  private isStopping = false;
  private loopUse = performance.eventLoopUtilization();

  constructor(private readonly services: Services) {}

  get healthy(): boolean {
    return !this.isStopping && performance.now() - this.lastTick < STALLED_AFTER;
  }

  /** Resolves once the jobs are running. */
  async start(): Promise<void> {
    const messages = on(this.spawn(), "message");
    while (!this.healthy) await messages.next();
    await messages.return?.();
  }

  /** Resolves once the jobs have given up their claims. */
  async stop(): Promise<void> {
    const { worker } = this;
    this.isStopping = true;
    clearTimeout(this.restart);
    if (!worker) return;
    worker.postMessage("stop");
    await new Promise((resolve) => worker.once("exit", resolve));
  }

  private onTick(): void {
    this.lastTick = performance.now();
    const { active, idle, utilization } = performance.eventLoopUtilization(this.loopUse);
    if (active + idle < BUSY_WINDOW) return;
    this.loopUse = performance.eventLoopUtilization();
    attachmentsOf(this.services.db).flags.set("webIsBusy", utilization > BUSY_SHARE);
  }

  private spawn(): Worker {
    const { settings, demo, db, log, metrics } = this.services;
    const workerData: JobThreadData = { settings, demo, flags: attachmentsOf(db).flags.buffer };
    const startedAt = performance.now();
    this.worker = new Worker(workerPath("jobs"), { workerData, execArgv: [] })
      .on("message", (message: JobThreadMessage) => {
        if (message.kind === "call") metrics.countCall(...message.call);
        else this.onTick();
      })
      .on("error", (error) => log.error({ err: error }, "The jobs' thread failed"))
      .on("exit", () => {
        this.worker = undefined;
        this.lastTick = -Infinity;
        if (this.isStopping) return;
        if (performance.now() - startedAt > MAX_RESTART_DELAY) this.restartAfter = FIRST_RESTART;
        log.error({ inMs: this.restartAfter }, "The jobs' thread ended, and will be restarted");
        metrics.countJobThreadRestart();
        this.restart = setTimeout(() => this.spawn(), this.restartAfter);
        this.restartAfter = Math.min(2 * this.restartAfter, MAX_RESTART_DELAY);
      });
    return this.worker;
  }
}
