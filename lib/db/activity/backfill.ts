// Tells what happened while Parapet was reading an account from what it found when it began.
import { upsert } from "@/lib/db/engine/bulk-writes";
import type { Db, Transaction } from "@/lib/db/engine/database";
import { syncStateOf } from "@/lib/db/sync/sync-states";
import type { MirrorKey } from "@/lib/db/sync/mirror-records";
import { isInFuture, MINUTE } from "@/lib/model/time/time";

/** The vendor's clock may be behind ours, and it lists a record a while after its time. */
const LAG = 10 * MINUTE;

/** For accounts that have just been connected, switched on or restored. A restart is none of these. */
export function beginBackfill(db: Db, accounts: readonly string[], since: number): Promise<void> {
  const rows = accounts.map((account) => ({ account, since }));
  return upsert(db, "backfillBoundaries", rows, { key: ["account"] });
}

export async function backfillBoundary(db: Db, account: string): Promise<number | undefined> {
  const boundary = await db
    .selectFrom("backfillBoundaries")
    .select("since")
    .where("account", "=", account)
    .executeTakeFirst();
  return boundary?.since;
}

/** Each takes the vendor's time of the event, or null if it gave none. */
export interface BackfillTests {
  ofArrival: (time: number | null) => boolean;
  ofChange: (time: number | null) => boolean;
}

/**
 * Until the first full pass has ended, only the vendor's time tells the new from the old. After it
 * every change is live, and so is every arrival that is not clearly older than the boundary.
 */
export async function backfillTests(
  trx: Transaction,
  key: MirrorKey,
  now: number,
): Promise<BackfillTests> {
  const boundary = await backfillBoundary(trx, key.account);
  const { succeededAt } = await syncStateOf(trx, { ...key, part: "pass" });
  // One in the future is from before the clock was set back, and would make everything backfill.
  const isUsable = boundary !== undefined && !isInFuture(boundary, now);
  const since = isUsable ? boundary : Math.min(now, succeededAt ?? now);
  if (!isUsable) await beginBackfill(trx, [key.account], since);

  if (succeededAt !== null && succeededAt >= since)
    return { ofArrival: (time) => time !== null && time < since - LAG, ofChange: () => false };
  const isOlder = (time: number | null): boolean => time === null || time < since;
  return { ofArrival: isOlder, ofChange: isOlder };
}

/**
 * The resources that each of these accounts has been read whole for since its boundary, or that the
 * vendor does not let it read.
 */
export function settledResources(db: Db, accounts: readonly string[]): Promise<MirrorKey[]> {
  return db
    .selectFrom("syncStates")
    .innerJoin("backfillBoundaries", "backfillBoundaries.account", "syncStates.account")
    .select(["syncStates.account", "resource"])
    .where("syncStates.account", "in", accounts)
    .where("part", "=", "pass")
    .where((where) => where("succeededAt", ">=", where.ref("since")).or("cause", "=", "noAccess"))
    .execute();
}
