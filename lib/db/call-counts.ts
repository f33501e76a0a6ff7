import { DAY } from "@/lib/model/time";
import type { Db } from "./engines";

const dayOf = (time: number): number => Math.floor(time / DAY);

export async function countCall(db: Db, keyDigest: string, now: number): Promise<void> {
  await db
    .insertInto("callCounts")
    .values({ keyDigest, day: dayOf(now), calls: 1 })
    .onConflict((conflict) =>
      conflict
        .columns(["keyDigest", "day"])
        .doUpdateSet((column) => ({ calls: column("callCounts.calls", "+", 1) })),
    )
    .execute();
}

/** Since midnight UTC. */
export async function callsToday(db: Db, keyDigest: string, now: number): Promise<number> {
  const row = await db
    .selectFrom("callCounts")
    .select("calls")
    .where((where) => where.and({ keyDigest, day: dayOf(now) }))
    .executeTakeFirst();
  return row?.calls ?? 0;
}
