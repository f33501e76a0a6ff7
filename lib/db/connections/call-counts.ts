import type { Db } from "@/lib/db/engine/database";
import type { Tables } from "@/lib/db/tables";

export async function addCalls(db: Db, count: Tables["callCounts"]): Promise<void> {
  await db
    .insertInto("callCounts")
    .values(count)
    .onConflict((conflict) =>
      conflict
        .columns(["keyDigest", "day"])
        .doUpdateSet((column) => ({ calls: column("callCounts.calls", "+", count.calls) })),
    )
    .execute();
}

export async function callsOn(db: Db, keyDigest: string, day: number): Promise<number> {
  const row = await db
    .selectFrom("callCounts")
    .select("calls")
    .where((where) => where.and({ keyDigest, day }))
    .executeTakeFirst();
  return row?.calls ?? 0;
}
