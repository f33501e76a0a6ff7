import { sql } from "kysely";
import type { Db } from "@/lib/db/engine/database";

/** Returns when the previous visit ended. A look that follows another within `pause` continues its visit. */
export async function recordLook(
  db: Db,
  person: string,
  now: number,
  pause: number,
): Promise<number | null> {
  const { previousAt } = await db
    .insertInto("visits")
    .values({ person, seenAt: now, previousAt: null })
    .onConflict((conflict) =>
      conflict.column("person").doUpdateSet({
        seenAt: now,
        previousAt: sql`case when visits."seenAt" < ${now - pause}
          then visits."seenAt" else visits."previousAt" end`,
      }),
    )
    .returning("previousAt")
    .executeTakeFirstOrThrow();
  return previousAt;
}
