// Parapet's own writes to one incident go one at a time, in the order of their arrival, on all
// servers. A place in the queue is a row, so that no transaction stays open during a call.
import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { inTransaction, type Transaction } from "@/lib/db/engine/database";
import {
  dequeueWrite,
  enqueueWrite,
  queuedWrites,
  renewWrite,
  type QueuedWrite,
} from "@/lib/db/incidents/incident-writes";
import type { RecordKey } from "@/lib/model/lists/list";
import { SECOND } from "@/lib/model/time/time";
import type { Services } from "@/lib/server/core/services";

const RENEW_EVERY = 2 * SECOND;
/** A place that has not been renewed for this long belongs to a server that died. */
const EXPIRES_AFTER = 10 * SECOND;
const LOOK_EVERY = 50;

export const STILL_BUSY = "Another change to this incident is still being sent.";

/** Runs `work` once the earlier writes have ended. Returns "busy" if that takes over `waitMs`. */
export async function inTurn<Result>(
  { db, now, log }: Services,
  { account, id }: RecordKey,
  waitMs: number,
  /** `leave` ends the turn within the work's last transaction, which spares a commit. */
  work: (leave: (trx: Transaction) => Promise<void>) => Promise<Result>,
): Promise<Result | "busy"> {
  const holder = randomUUID();
  // One that was renewed in the future is from before our clock went back.
  const isLive = ({ renewedAt }: QueuedWrite): boolean =>
    Math.abs(now() - renewedAt) < EXPIRES_AFTER;
  const logFailure = (error: unknown): void =>
    log.warn({ err: error }, "A place in an incident's queue of writes is left to expire");

  let ahead = await inTransaction(db, `incident:${account}/${id}`, async (trx) => {
    const queue = await queuedWrites(trx, { account, id });
    const position = (queue.at(-1)?.position ?? 0) + 1;
    await enqueueWrite(trx, { account, id, position, holder, renewedAt: now() });
    return queue;
  });
  const renewal = setInterval(
    () => void renewWrite(db, holder, now()).catch(logFailure),
    RENEW_EVERY,
  );
  try {
    const earlier = new Set(ahead.map((write) => write.holder));
    const deadline = performance.now() + waitMs;
    while (ahead.some(isLive)) {
      if (performance.now() > deadline) return "busy";
      await sleep(LOOK_EVERY);
      ahead = (await queuedWrites(db, { account, id })).filter((one) => earlier.has(one.holder));
    }
    return await work((trx) => dequeueWrite(trx, holder));
  } finally {
    clearInterval(renewal);
    await dequeueWrite(db, holder).catch(logFailure);
  }
}
