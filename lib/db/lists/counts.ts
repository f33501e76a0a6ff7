// Counting reads every match, and fifty analysts ask for the same counts between two changes.
import { createHash } from "node:crypto";
import type { CompiledQuery } from "kysely";
import { LRUCache } from "lru-cache";
import type { Db } from "@/lib/db/engine/database";
import type { Admission } from "@/lib/db/engine/searcher";
import { revisionOf } from "@/lib/db/sync/revisions";

const COUNTS_KEPT = 500;

interface Count {
  revision: number;
  /** Kept from its start, so that those who ask meanwhile share it. Undefined if it failed. */
  rows: Promise<readonly unknown[] | undefined>;
}

const caches = new WeakMap<Db, LRUCache<string, Count>>();

/** `follows` names the revision that grows with every change to the rows; without one nothing is kept. */
export async function countsOf<Row>(
  db: Db,
  query: CompiledQuery<Row>,
  follows: string | undefined,
  admit: Admission<Row>,
): Promise<readonly Row[]> {
  if (follows === undefined) return admit((read) => read());

  // Read first, so that a count is never kept under a revision that it has not seen.
  const revision = await revisionOf(db, follows);
  const cache = caches.get(db) ?? new LRUCache({ max: COUNTS_KEPT });
  caches.set(db, cache);
  // A digest, because a parameter may list every match.
  const key = createHash("sha256")
    .update(JSON.stringify([query.sql, query.parameters]))
    .digest("base64");

  const shared = (): Count["rows"] | undefined => {
    const count = cache.get(key);
    return count?.revision === revision ? count.rows : undefined;
  };
  // A count is shared only once it runs, so that nobody waits in another person's queue.
  const start = async (read: () => Promise<Row[]>): Promise<{ rows: Count["rows"] }> => {
    const begun = shared();
    if (begun) return { rows: begun };
    const reading = read();
    const rows = reading.catch(() => void cache.delete(key));
    cache.set(key, { revision, rows });
    await reading;
    return { rows };
  };
  // Whoever began a shared count may hang up, and another then begins it again.
  for (;;) {
    const rows = await (shared() ?? (await admit(start)).rows);
    // eslint-disable-next-line @typescript-eslint/no-unsafe-type-assertion -- the same statement gave them
    if (rows) return rows as readonly Row[];
  }
}
