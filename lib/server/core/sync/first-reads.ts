// A new account's devices are usable in seconds, because its history and software wait for them.
import { setTimeout as delay } from "node:timers/promises";
import { z } from "zod";
import { fromJson } from "@/lib/db/engine/columns";
import type { SyncState } from "@/lib/db/sync/sync-states";
import { SECOND } from "@/lib/model/time/time";
import type { PageConsumer, PassSummary } from "@/lib/upstream/pages";
import type { SyncRun } from "./sync-run";

/** So that one slow service does not hold up the others. */
const MAX_WAIT = 30 * SECOND;
const STORE_PROGRESS_EVERY = SECOND;

const firstMemory = z.object({ progress: z.number().default(0) }).loose();

/** How far a resource's first pass is, from 0 to 1. */
export function progressOf(pass: SyncState | undefined): number {
  return pass ? fromJson(firstMemory, pass.memory).progress : 0;
}

/** Puts the first passes on one server in order, and records how far each is. */
export class FirstReads {
  private readonly early = new Set<Promise<unknown>>();

  async run(
    sync: SyncRun,
    pass: SyncState,
    readAll: (take: PageConsumer) => Promise<PassSummary>,
  ): Promise<PassSummary> {
    if (sync.resource.comesLast) return readAll(this.takingLast(sync, pass));
    const reading = readAll((ask) => sync.take(ask));
    this.early.add(reading);
    return reading.finally(() => this.early.delete(reading));
  }

  private takingLast(sync: SyncRun, pass: SyncState): PageConsumer {
    const memory = fromJson(firstMemory, pass.memory);
    let turn: Promise<unknown> | undefined;
    let storedAt = -Infinity;
    return async (ask) => {
      const page = await sync.take(ask);
      const { progress = 1 } = page;
      if (progress === 1) return page;
      if (performance.now() - storedAt > STORE_PROGRESS_EVERY) {
        await sync.record("pass", { memory: JSON.stringify({ ...memory, progress }) });
        storedAt = performance.now();
      }
      await (turn ??= this.earlyOnes(sync.signal));
      return page;
    };
  }

  /** Never rejects. If the job was stopped meanwhile, its next page says so. */
  private async earlyOnes(signal: AbortSignal): Promise<void> {
    let isOver = false;
    const longest = delay(MAX_WAIT, undefined, { ref: false, signal })
      .catch(() => undefined)
      .finally(() => (isOver = true));
    const mustWait = (): boolean => !isOver && this.early.size > 0;
    while (mustWait()) await Promise.race([Promise.allSettled(this.early), longest]);
  }
}
