import { setImmediate as nextRound } from "node:timers/promises";

/** A request needs a few rounds of the event loop, from its socket to its answer. */
const ROUNDS_FOR_REQUESTS = 8;

/**
 * SQLite and parsing run on the event loop. If each of thirty syncs merely yielded between its
 * batches, a request would wait for thirty batches, several times over. Here it waits for one.
 */
export class Turns {
  private last: Promise<void> = Promise.resolve();

  /** Wait for this before each short stretch of work that nobody is waiting for. */
  next(): Promise<void> {
    return (this.last = this.last.then(async () => {
      for (let round = 0; round < ROUNDS_FOR_REQUESTS; round += 1) await nextRound();
    }));
  }
}
