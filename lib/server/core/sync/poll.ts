import { z } from "zod";
import { fromJson } from "@/lib/db/engine/columns";
import { countRecords } from "@/lib/db/sync/mirror-records";
import { MINUTE } from "@/lib/model/time/time";
import { PAGE_SIZE, type Collection, type RecentPage } from "@/lib/upstream/incidents/collection";
import type { WireRecord } from "@/lib/upstream/pages";
import { hastenFullPass, requestFullPass } from "./full-pass";
import type { Feed } from "./resource";
import type { SyncRun } from "./sync-run";

const FIRST_PAGE = 100;
/** Covers records that become visible late, and a clock that differs from the upstream's. */
const OVERLAP = MINUTE;

/** Anomalies that have already triggered a full pass, so that they do not trigger one on every poll. */
const pollMemory = z.object({
  createdTie: z.number().nullable().default(null),
  changedTie: z.number().nullable().default(null),
  deficit: z.number().default(0),
  unreadable: z.number().default(0),
});

interface Sweep {
  total: number | null;
  unreadable: number;
  /** The time of a run of records too long to page through. */
  tie: number | null;
  skippedSome: boolean;
}

/** Reads newest first until it is back at the watermark and at records that the mirror holds. */
async function sweep(
  run: SyncRun,
  collection: Collection,
  by: "created" | "changed",
  watermark: number | null,
  knownTie: number | null,
): Promise<Sweep> {
  const read = async (
    limit: number,
    cursor?: string,
  ): Promise<RecentPage & { changed: Set<WireRecord> }> => {
    const taken = await run.take(() => collection.recent(by, limit, cursor));
    for (const record of watermark === null ? [] : taken.changed) {
      if (record.account && run.resource.feed?.managed?.isUrgent(record))
        run.urgent.add(record.account);
    }
    return taken;
  };
  let page = await read(FIRST_PAGE);
  const result = {
    total: page.total,
    unreadable: page.unreadable,
    tie: knownTie,
    skippedSome: false,
  };
  const size = (): number => page.records.length + page.unreadable;
  const isShort = size() < page.limit;
  if (watermark === null) {
    // The first poll shows the newest at once. The first full pass brings the rest, in no useful order.
    if (by === "created" && !isShort && !page.oneTime) await read(PAGE_SIZE, page.next);
    return result;
  }
  if (page.total === null && isShort) return result;

  const cursors = new Set<string | undefined>();
  for (;;) {
    const { oldest, oneTime, next } = page;
    const endsInNews = page.records.slice(-1).some((last) => page.changed.has(last));
    const caughtUp = oldest === null || oldest < watermark - OVERLAP || oldest === knownTie;
    if (caughtUp && !endsInNews) return result;

    // A run that fills the small first page may well fit on a large one.
    const tryLarger = oneTime && cursors.size === 0;
    if (oneTime && !tryLarger) Object.assign(result, { tie: oldest, skippedSome: true });
    const cursor = tryLarger ? undefined : next;
    if (cursors.has(cursor)) return { ...result, tie: oldest, skippedSome: true };
    cursors.add(cursor);

    const sizeBefore = size();
    page = await read(PAGE_SIZE, cursor);
    // Two short pages of the same size mean that the vendor caps the page size, not that the list
    // has ended.
    if (size() < page.limit && size() !== sizeBefore) return result;
  }
}

/** Two calls when nothing has happened, however many people are looking. */
export async function poll(run: SyncRun, feed: Feed): Promise<number> {
  const managed = run.upstream.connection.provider ? feed.managed : undefined;
  const collection = (managed ?? feed).collection(run.upstream);
  const state = await run.state("poll");
  const before = fromJson(pollMemory, state.memory);
  // The last poll lies ahead if the clock was set back.
  const watermark = state.succeededAt && Math.min(state.succeededAt, run.startedAt);
  const sweeps = [
    sweep(run, collection, "created", watermark, before.createdTie),
    sweep(run, collection, "changed", watermark, before.changedTie),
  ] as const;
  await Promise.allSettled(sweeps);
  const [created, changed] = await Promise.all(sweeps);

  // Backdated records are on neither page, and only the count reveals them. A provider's count is
  // no use for this, because it includes accounts that are not read here.
  const { listed } = await countRecords(run.services.db, run.mirrorKey);
  const pass = await run.state("pass");
  const after: z.infer<typeof pollMemory> = {
    createdTie: created.tie,
    changedTie: changed.tie,
    deficit: managed || pass.succeededAt === null ? 0 : Math.max(0, (created.total ?? 0) - listed),
    unreadable: created.unreadable,
  };
  const missesSome = created.skippedSome || changed.skippedSome || after.deficit > before.deficit;
  // After an outage, a failed pass need not wait out its backoff.
  const recovered = state.trouble !== null && pass.trouble !== null;
  if (missesSome || after.unreadable !== before.unreadable) await requestFullPass(run);
  else if (recovered) await hastenFullPass(run);

  const memory = JSON.stringify(after);
  await run.record("poll", { succeededAt: run.startedAt, trouble: null, cause: null, memory });
  return run.withinBudget(run.startedAt + feed.pollEveryMs);
}
