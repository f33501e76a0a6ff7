// Who isolated a device, why and until when. The upstream keeps none of this, so no sync deletes it.
import { sql, type SelectQueryBuilder } from "kysely";
import { upsert } from "@/lib/db/engine/bulk-writes";
import { inBatches, rowsByIds } from "@/lib/db/engine/columns";
import type { Db, Transaction } from "@/lib/db/engine/database";
import { bumpRevision } from "@/lib/db/sync/revisions";
import type { Tables } from "@/lib/db/tables";
import type { IsolationRecord } from "@/lib/model/devices/device";
import { deviceList } from "@/lib/model/devices/device-list";
import { releaseNote, type ReleaseProgress } from "@/lib/model/devices/isolation-end";
import { toIso } from "@/lib/model/time/time";

export type Isolation = Tables["isolations"];

/** The latest isolation of each of these devices, even if it is over. */
export async function latestIsolations(
  db: Db,
  account: string,
  ids: readonly string[],
): Promise<Map<string, Isolation>> {
  return new Map((await rowsByIds(db, "isolations", account, ids)).map((row) => [row.id, row]));
}

/**
 * Isolations that have not ended. The condition is a literal, so that both engines use the partial
 * index.
 */
export function currentIsolations(db: Db): SelectQueryBuilder<Tables, "isolations", Isolation> {
  return db
    .selectFrom("isolations")
    .selectAll()
    .where(sql<boolean>`"isOver" = 0`);
}

export function isolationsMadeBy(db: Db, operationId: string): Promise<Isolation[]> {
  return currentIsolations(db).where("operationId", "=", operationId).execute();
}

/** Hold the mirror's lock. */
export async function saveIsolations(
  trx: Transaction,
  account: string,
  rows: Isolation[],
): Promise<void> {
  await upsert(trx, "isolations", rows);
  if (rows.length > 0) await bumpRevision(trx, account, deviceList.name);
}

/** Hold the mirror's lock. */
export async function updateIsolations(
  trx: Transaction,
  account: string,
  ids: readonly string[],
  change: Partial<Pick<Isolation, "until" | "note" | "releaseId" | "tookHold" | "isOver">>,
): Promise<void> {
  for (const batch of inBatches(ids)) {
    const update = trx.updateTable("isolations").set(change).where("account", "=", account);
    await update.where("id", "in", batch).execute();
  }
  if (ids.length > 0) await bumpRevision(trx, account, deviceList.name);
}

async function releaseProgress(
  db: Db,
  account: string,
  ids: string[],
): Promise<Map<string, ReleaseProgress>> {
  const found = new Map<string, ReleaseProgress>();
  for (const batch of inBatches(ids)) {
    const rows = await db
      .selectFrom("isolations")
      .innerJoin("operations", "operations.id", "isolations.releaseId")
      .innerJoin("operationTargets as target", (join) =>
        join
          .onRef("target.account", "=", "isolations.account")
          .on("target.subject", "=", sql<string>`'isolation:' || isolations.id`)
          // Appending '' keeps SQLite on the subject's index: a release may have 10,000 targets.
          .on(sql<boolean>`target."operationId" || '' = operations.id`),
      )
      .select(["isolations.id", "operations.state", "target.outcome", "target.detail"])
      .where("isolations.account", "=", account)
      .where("isolations.id", "in", batch)
      .execute();
    for (const { id, ...progress } of rows) found.set(id, progress);
  }
  return found;
}

/** One account's isolations without their reasons, so that anyone may see them. */
export async function toIsolationRecords(
  db: Db,
  account: string,
  rows: readonly Isolation[],
): Promise<Map<string, IsolationRecord>> {
  const releasing = rows.filter(({ releaseId }) => releaseId !== null).map(({ id }) => id);
  const releases = await releaseProgress(db, account, releasing);
  return new Map(
    rows.map((row) => {
      const release = releases.get(row.id);
      const record = {
        operationId: row.operationId,
        by: row.author,
        reason: null,
        since: toIso(row.since),
        until: toIso(row.until),
        onExpiry: row.onExpiry,
        needsApproval: row.needsApproval === 1,
        note: release ? releaseNote(release) : row.note,
      };
      return [row.id, record];
    }),
  );
}
