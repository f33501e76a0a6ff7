import { z } from "zod";
import { fromJson } from "@/lib/db/engine/columns";
import type { Db, Transaction } from "@/lib/db/engine/database";
import { bumpRevision } from "@/lib/db/sync/revisions";
import { caseList } from "@/lib/model/cases/case-list";
import type { Tick } from "@/lib/model/cases/to-do";
import type { RecordKey } from "@/lib/model/lists/list";
import { toIso } from "@/lib/model/time/time";

/** By step. */
export async function findTicks(db: Db, { account, id }: RecordKey): Promise<Map<string, Tick>> {
  const rows = await db
    .selectFrom("caseTicks")
    .selectAll()
    .where((where) => where.and({ account, caseId: id }))
    .execute();
  return new Map(
    rows.map(({ step, subjects, tickedAt, tickedBy }) => [
      step,
      { subjects: fromJson(z.array(z.string()), subjects), at: toIso(tickedAt), by: tickedBy },
    ]),
  );
}

/** Null takes the tick away. Hold the mirror's lock. */
export async function saveTick(
  trx: Transaction,
  { account, id: caseId }: RecordKey,
  step: string,
  tick: { subjects: readonly string[]; at: number; by: string } | null,
): Promise<void> {
  const key = { account, caseId, step };
  await trx
    .deleteFrom("caseTicks")
    .where((where) => where.and(key))
    .execute();
  if (tick) {
    const { subjects, at: tickedAt, by: tickedBy } = tick;
    await trx
      .insertInto("caseTicks")
      .values({ ...key, subjects: JSON.stringify(subjects), tickedAt, tickedBy })
      .execute();
  }
  await bumpRevision(trx, account, caseList.name);
}
