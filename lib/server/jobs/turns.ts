import { setImmediate as nextRound, setTimeout as delay } from "node:timers/promises";

/** A request on a new connection needs a few rounds of the event loop before it is seen. */
const ROUNDS_FOR_SOCKETS = 4;
/** A request that takes longer is waiting for the upstream, or is an export. */
const QUICK_REQUEST_MS = 30;

/**
 * SQLite and parsing run on the event loop. If each of thirty syncs merely yielded between its
 * batches, a request would wait for thirty batches, several times over. Here it waits for one.
 */
export class Turns {
  private last: Promise<void> = Promise.resolve();
  private readonly requests = new Set<Promise<void>>();

  /** Wait for this before each short stretch of work that nobody is waiting for. */
  next(): Promise<void> {
    return (this.last = this.last.then(async () => {
      for (let round = 0; round < ROUNDS_FOR_SOCKETS; round += 1) await nextRound();
      await Promise.all(this.requests);
    }));
  }

  /** The next turn waits until this request has been answered, if that is soon. */
  giveWayTo(answered: Promise<void>): void {
    const request = Promise.race([answered, delay(QUICK_REQUEST_MS, undefined, { ref: false })]);
    this.requests.add(request);
    void request.then(() => this.requests.delete(request));
  }
}
