// Counting reads every match, and fifty analysts ask for the same counts between two changes.
import { createHash } from "node:crypto";
import type { CompiledQuery } from "kysely";
import { LRUCache } from "lru-cache";
import type { Db } from "@/lib/db/engine/database";
import type { Admission } from "@/lib/db/engine/searcher";
import { revisionOf } from "@/lib/db/sync/revisions";
import { MINUTE } from "@/lib/model/time/time";

/** Some results have thousands of rows, so none is kept for long. */
const KEPT = { max: 500, ttl: 10 * MINUTE, ttlAutopurge: true };

interface Count {
  revision: number;
  /** Cached while still running, so that concurrent requests share it. Undefined if it failed. */
  rows: Promise<readonly unknown[] | undefined>;
}

const caches = new WeakMap<Db, LRUCache<string, Count>>();

/** Cached until a revision named by `follows` changes. Without one, nothing is cached. */
export async function countsOf<Row>(
  db: Db,
  query: CompiledQuery<Row>,
  follows: string | readonly string[] | undefined,
  admit: Admission<Row>,
): Promise<readonly Row[]> {
  if (follows === undefined) return admit((read) => read());

  // Read the revision first, so that a count is never cached under a newer revision than its data.
  const revision = await revisionOf(db, follows);
  const cache = caches.get(db) ?? new LRUCache<string, Count>(KEPT);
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
  // If the request that started a shared count is aborted, another one restarts it.
  for (;;) {
    const rows = await (shared() ?? (await admit(start)).rows);
    // oxlint-disable-next-line typescript/no-unsafe-type-assertion -- the same statement gave them
    if (rows) return rows as readonly Row[];
  }
}
