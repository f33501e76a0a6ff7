// Work that was in progress when a backup was taken. The original server may have finished it
// since.
import { z } from "zod";
import { fromJson } from "@/lib/db/engine/columns";
import type { Db, Transaction } from "@/lib/db/engine/database";
import { logOperation } from "@/lib/db/operations/operations";
import { markUnknown, reportsInMail } from "@/lib/db/reports/reports";
import { openStates } from "@/lib/model/mfa/grant";
import { clockActor } from "@/lib/model/people/actor";

/** Returns how many operations were stopped. */
export async function stopOperations(trx: Transaction, now: number): Promise<number> {
  const running = trx.selectFrom("operations").select("id").where("state", "=", "running");
  await trx
    .updateTable("operationTargets")
    .set({ outcome: "unknown", detail: "It may have been sent after the backup was made." })
    .where("outcome", "in", ["pending", "sending"])
    .where("operationId", "in", running)
    .execute();
  await trx
    .updateTable("operationTargets")
    .set({ outcome: "cancelled" })
    .where("outcome", "=", "pending")
    .execute();
  const stopped = await trx
    .updateTable("operations")
    .set({
      state: "cancelled",
      endedAt: now,
      note: "Stopped when the database was restored from a backup.",
    })
    .where("state", "in", ["running", "awaitingApproval"])
    .returning(["id", "accounts", "kind", "state"])
    .execute();
  for (const { accounts, ...row } of stopped) {
    const operation = { ...row, accounts: fromJson(z.array(z.string()), accounts) };
    logOperation(trx, operation, { kind: "operation.ended", by: clockActor, time: now });
  }
  return stopped.length;
}

/** Unconfirmed isolations that will set an end time on their devices once they are confirmed. */
export function unconfirmedIsolations(db: Db): Promise<{ id: string; options: string }[]> {
  const open = db
    .selectFrom("operationTargets")
    .select("operationId")
    .where("outcome", "in", ["sending", "sent", "unknown"]);
  return db
    .selectFrom("operations")
    .select(["id", "options"])
    .where("kind", "=", "isolate")
    .where("id", "in", open)
    .execute();
}

export async function setOperationOptions(db: Db, id: string, options: object): Promise<void> {
  await db
    .updateTable("operations")
    .set({ options: JSON.stringify(options) })
    .where("id", "=", id)
    .execute();
}

/** Turns timed releases into reminders, and returns how many were still to come. */
export async function remindInsteadOfReleasing(db: Db): Promise<number> {
  const changed = await db
    .updateTable("isolations")
    .set({ onExpiry: "remind" })
    .where((where) => where.and({ onExpiry: "release", isOver: 0 }))
    .returning(["until", "note"])
    .execute();
  return changed.filter(({ until, note }) => until !== null && note === null).length;
}

/** Since the backup, any one-time link may have been used and any session signed out. */
export async function endSignInsAndLinks(db: Db): Promise<void> {
  await db.deleteFrom("credentials").where("kind", "<>", "token").execute();
  await db.deleteFrom("pendingChanges").execute();
  const note =
    "The database was restored from a backup. It may have been finished after that was made.";
  await db
    .updateTable("grants")
    .set({ state: "cancelled", deadline: null, sealedCodes: null, linkDigest: null, note })
    .where("state", "in", [...openStates])
    .execute();
}

export async function stopReportMail(trx: Transaction): Promise<void> {
  for (const row of await reportsInMail(trx, "all"))
    await markUnknown(trx, row, "It may have been sent after the backup that was restored here.");
}
