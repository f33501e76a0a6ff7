// Counting reads every match, and fifty analysts ask for the same counts between two changes.
import { createHash } from "node:crypto";
import type { CompiledQuery } from "kysely";
import type { Db } from "@/lib/db/engines";
import { RecentlyUsed } from "@/lib/db/recently-used";
import { revisionOf } from "@/lib/db/revisions";

const ANSWERS_KEPT = 500;

interface Answer {
  /** Null once the count has failed. */
  revision: number | null;
  /** Kept from its start, so that those who ask meanwhile share it. */
  rows: Promise<readonly unknown[]>;
}

const kept = new WeakMap<Db, RecentlyUsed<Answer>>();

/** `follows` names the revision that grows with every change to the rows; without one nothing is kept. */
export async function countsOf<Row>(
  db: Db,
  query: CompiledQuery<Row>,
  follows: string | undefined,
  count: () => Promise<Row[]>,
): Promise<readonly Row[]> {
  if (follows === undefined) return count();

  // Read first, so that a count is never kept under a revision that it has not seen.
  const revision = await revisionOf(db, follows);
  const answers = kept.get(db) ?? new RecentlyUsed<Answer>(ANSWERS_KEPT);
  kept.set(db, answers);
  // A digest, because a parameter may list every match.
  const key = createHash("sha256")
    .update(JSON.stringify([query.sql, query.parameters]))
    .digest("base64");
  const held = answers.get(key);
  const answer = answers.put(key, held?.revision === revision ? held : { revision, rows: count() });
  try {
    // eslint-disable-next-line @typescript-eslint/no-unsafe-type-assertion -- the same statement gave them
    return (await answer.rows) as readonly Row[];
  } catch (error) {
    answer.revision = null;
    throw error;
  }
}
