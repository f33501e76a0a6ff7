import { setMaxListeners } from "node:events";
import { problem, type Problem } from "@/lib/model/problem";
import type { FairQueue } from "./fair-queue";

/** Whoever the costly work is for. A request's context satisfies this. */
export interface Caller {
  actor: { id: string };
  /** Aborted when the client disconnects. */
  signal?: AbortSignal | undefined;
}

/** A time budget for one piece of work, across all its steps. Time spent queueing does not count. */
export class TimeLimit {
  private spentMs = 0;

  constructor(
    private readonly caller: Caller,
    private readonly maxMs: number,
    private readonly tooSlow: () => Problem,
  ) {
    // One request may wait for many steps at once, and each listens.
    if (caller.signal) setMaxListeners(Infinity, caller.signal);
  }

  renew(): void {
    this.spentMs = 0;
  }

  /** `step` must end soon after `stop` is aborted. */
  async run<Result>(
    queue: FairQueue,
    step: (stop: AbortSignal) => Promise<Result>,
  ): Promise<Result> {
    const { actor, signal } = this.caller;
    try {
      return await queue.run(actor.id, () => this.timed(step), signal);
    } catch (error) {
      throw signal?.aborted ? problem(499, "The caller hung up.") : error;
    }
  }

  private async timed<Result>(step: (stop: AbortSignal) => Promise<Result>): Promise<Result> {
    const { signal } = this.caller;
    signal?.throwIfAborted();
    if (this.spentMs >= this.maxMs) throw this.tooSlow();
    const stopping = new AbortController();
    const stop = (): void => stopping.abort();
    const timer = setTimeout(() => {
      // A timer may fire a moment early by the clock that counts the time.
      this.spentMs = this.maxMs;
      stop();
    }, this.maxMs - this.spentMs);
    signal?.addEventListener("abort", stop);
    const [spentBefore, startedAt] = [this.spentMs, performance.now()];
    try {
      return await step(stopping.signal);
    } catch (error) {
      throw stopping.signal.aborted ? this.tooSlow() : error;
    } finally {
      clearTimeout(timer);
      signal?.removeEventListener("abort", stop);
      // Concurrent steps count their shared time only once.
      this.spentMs = Math.max(this.spentMs, spentBefore + performance.now() - startedAt);
    }
  }
}
