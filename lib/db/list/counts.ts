// A count reads every match, and fifty analysts ask for the same ones between two changes.
import type { RawBuilder } from "kysely";
import type { Db } from "@/lib/db/engines";
import { RecentlyUsed } from "@/lib/db/recently-used";
import { revisionOf } from "@/lib/db/revisions";

const COUNTS_KEPT = 500;

interface Count {
  revision: number;
  total: number;
}

const kept = new WeakMap<Db, RecentlyUsed<Count>>();

/** `follows` names the revision that grows with every change to the rows; without one nothing is kept. */
export async function countOf(
  db: Db,
  statement: RawBuilder<{ total: number }>,
  follows: string | undefined,
): Promise<number> {
  const query = statement.compile(db);
  const count = async (): Promise<number> => (await db.executeQuery(query)).rows[0]?.total ?? 0;
  if (follows === undefined) return count();

  // Read first, so that a count is never kept under a revision that it has not seen.
  const revision = await revisionOf(db, follows);
  const counts = kept.get(db) ?? new RecentlyUsed<Count>(COUNTS_KEPT);
  kept.set(db, counts);
  const key = query.sql + JSON.stringify(query.parameters);
  const held = counts.get(key);
  const total = held?.revision === revision ? held.total : await count();
  return counts.put(key, { revision, total }).total;
}
