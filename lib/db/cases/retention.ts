import type { Transaction } from "@/lib/db/engine/database";
import { bumpRevision } from "@/lib/db/sync/revisions";
import { caseList } from "@/lib/model/cases/case-list";
import { incidentList } from "@/lib/model/incidents/incident-list";

/**
 * Deletes one case that was closed before this time and has no open incident, which frees its
 * incidents for their own retention. False once none is left. Hold the mirror's lock.
 */
export async function pruneCase(
  trx: Transaction,
  account: string,
  before: number,
): Promise<boolean> {
  const old = await trx
    .selectFrom("cases")
    .select("id")
    .where((where) => where.and({ account, openIncidentCount: 0 }))
    .where("closedAt", "<", before)
    .limit(1)
    .executeTakeFirst();
  if (!old) return false;
  await trx
    .updateTable("incidents")
    .set({ caseId: "" })
    .where((where) => where.and({ caseId: old.id, account }))
    .execute();
  for (const link of ["continues", "follows"] as const) {
    await trx
      .updateTable("cases")
      .set(link, null)
      .where("account", "=", account)
      .where(link, "=", old.id)
      .execute();
  }
  await trx
    .deleteFrom("cases")
    .where((where) => where.and({ account, id: old.id }))
    .execute();
  for (const { name } of [caseList, incidentList]) await bumpRevision(trx, account, name);
  return true;
}
