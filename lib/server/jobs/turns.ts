import { performance } from "node:perf_hooks";
import { setImmediate as nextRound, setTimeout as delay } from "node:timers/promises";

/** A request on a new connection needs a few rounds of the event loop before it is seen. */
const ROUNDS_FOR_SOCKETS = 4;
/** So that a server which is never idle still syncs. */
const LONGEST_WAIT_MS = 100;
/** Less than this is the loop looking for work, and finding some. */
const SURELY_IDLE_MS = 0.5;

/** Whether the event loop runs out of work in the next millisecond. */
async function fallsIdle(): Promise<boolean> {
  const before = performance.eventLoopUtilization();
  await delay(1);
  return performance.eventLoopUtilization(before).idle > SURELY_IDLE_MS;
}

/**
 * SQLite and parsing run on the event loop. If each of thirty syncs merely yielded between its
 * batches, a request would wait for thirty batches, several times over. Here it waits for one.
 */
export class Turns {
  private last: Promise<void> = Promise.resolve();
  private openRequests = 0;

  /** Wait for this before each short stretch of work that nobody is waiting for. */
  next(): Promise<void> {
    return (this.last = this.last.then(async () => {
      for (let round = 0; round < ROUNDS_FOR_SOCKETS; round += 1) await nextRound();
      const until = performance.now() + LONGEST_WAIT_MS;
      // A request that is open while the loop is idle waits for the upstream, or is an export.
      while (this.openRequests > 0 && performance.now() < until) if (await fallsIdle()) return;
    }));
  }

  /** Turns wait while this request has work for the event loop. */
  giveWayTo(answered: Promise<void>): void {
    this.openRequests += 1;
    void answered.then(() => (this.openRequests -= 1));
  }
}
