// Handles records that a complete pass did not list. One absence does not prove that a record is
// gone.
import { z } from "zod";
import { fromJson, inBatches } from "@/lib/db/engine/columns";
import { deleteRecords, idsOn, markMissing, notReadSince } from "@/lib/db/sync/mirror-records";
import { bumpRevision } from "@/lib/db/sync/revisions";
import type { SyncState } from "@/lib/db/sync/sync-states";
import { DAY } from "@/lib/model/time/time";
import { refusedWith } from "@/lib/upstream/failure";
import type { Feed, MirroredResource } from "./resource";
import type { SyncRun } from "./sync-run";

/** A pass that dropped suspiciously many records: `missing` out of the `of` that there were before. */
const doubt = z.object({ missing: z.number(), of: z.number(), isEmpty: z.boolean() });
export type Doubt = z.infer<typeof doubt>;

export function doubtOf(pass: SyncState | undefined): Doubt | null {
  return pass?.doubt ? fromJson(doubt, pass.doubt) : null;
}

interface Absence {
  id: string;
  /** The start of the first pass that did not list it. */
  since: number;
}

/** False if the vendor says that there is no such record. */
async function readAgain(
  run: SyncRun,
  readOne: NonNullable<Feed["readOne"]>,
  id: string,
): Promise<boolean> {
  try {
    await run.take(async () => ({ records: [await readOne(run.upstream, id)] }), "detail");
    return true;
  } catch (error) {
    if (refusedWith(error, 404)) return false;
    throw error;
  }
}

/**
 * The vendor may keep less history than it lets us request, so a settled record is never treated as
 * gone.
 */
async function missingFromFeed(
  run: SyncRun,
  { collection, recordStates, readOne }: Feed,
  ids: string[],
): Promise<Set<string>> {
  const windowDays = collection(run.upstream).windowDays ?? 0;
  const surelyListedFrom = run.startedAt - (windowDays - 1) * DAY;
  const records = await recordStates(run.services.db, run.mirrorKey.account, ids);
  const missing = new Set<string>();
  for (const { id, createdAt } of records.filter(({ settled }) => !settled)) {
    if (readOne ? !(await readAgain(run, readOne, id)) : createdAt >= surelyListedFrom)
      missing.add(id);
  }
  return missing;
}

/** Marks the records that the pass did not list, and returns those that may be gone. */
async function noteAbsences(run: SyncRun, listed: Set<string>): Promise<Absence[]> {
  const { resource, mirrorKey, services, startedAt } = run;
  const unlisted = (await idsOn(services.db, mirrorKey)).filter((id) => !listed.has(id));
  const absences: Absence[] = [];
  for (const batch of inBatches(unlisted)) {
    const pass = { startedAt, now: services.now() };
    const records = await notReadSince(services.db, mirrorKey, batch, pass);
    if (records.length === 0) continue;
    const ids = records.map(({ id }) => id);
    const missing = resource.feed ? await missingFromFeed(run, resource.feed, ids) : new Set(ids);
    const unmarked = records.filter(({ missingSince }) => missingSince === null);
    if (unmarked.length > 0)
      await run.write((trx) =>
        markMissing(trx, mirrorKey, ids, { startedAt, now: services.now() }),
      );
    for (const { id, missingSince } of records)
      if (missing.has(id)) absences.push({ id, since: missingSince ?? startedAt });
  }
  return absences;
}

async function remove(run: SyncRun, gone: Absence[]): Promise<void> {
  const { resource, mirrorKey, services, startedAt } = run;
  for (const batch of inBatches(gone.map(({ id }) => id))) {
    await run.write(async (trx) => {
      // A live read may have found one in the meantime.
      const records = await notReadSince(trx, mirrorKey, batch, { startedAt, now: services.now() });
      const ids = records.filter(({ missingSince }) => missingSince !== null).map(({ id }) => id);
      if (ids.length === 0) return;
      if (!resource.keepsGone) await deleteRecords(trx, mirrorKey, ids);
      await resource.remove(trx, mirrorKey.account, ids, services.now());
      await bumpRevision(trx, mirrorKey.account, mirrorKey.resource);
    });
  }
}

function isDoubtful({ doubts }: MirroredResource, { missing, of, isEmpty }: Doubt): boolean {
  if (!doubts || missing === 0) return false;
  return isEmpty || (doubts.when === "halved" && missing > of / 2);
}

/**
 * Removes what is certainly gone, and returns a doubt if the pass dropped suspiciously many
 * records. `countBefore` is the record count before this pass, or before the first suspicious one.
 */
export async function settleAbsences(
  run: SyncRun,
  listed: Set<string>,
  countBefore: number,
): Promise<Doubt | null> {
  const { resource, startedAt } = run;
  const { goneAfter = 2, passEveryMs } = resource;
  if (goneAfter === Infinity) return null;
  const absences = await noteAbsences(run, listed);
  const missingFor = (duration: number): Absence[] =>
    absences.filter(({ since }) => duration === 0 || startedAt - since >= duration);

  const believed = missingFor(DAY);
  const drop = {
    missing: absences.length - believed.length,
    of: countBefore - believed.length,
    isEmpty: listed.size === 0,
  };
  const isDoubted = isDoubtful(resource, drop);
  await remove(run, isDoubted ? believed : missingFor((goneAfter - 1) * passEveryMs));
  return isDoubted ? drop : null;
}
