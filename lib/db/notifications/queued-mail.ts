import { z } from "zod";
import { fromJson } from "@/lib/db/engine/columns";
import type { Db } from "@/lib/db/engine/database";
import type { Tables } from "@/lib/db/tables";
import { notice, type Notice } from "@/lib/model/notifications/notice";

type Row = Tables["queuedMail"];

export type QueuedMail = Omit<Row, "notices" | "settled"> & {
  notices: Notice[];
  settled: string[];
};

function parsed(row: Row): QueuedMail {
  return {
    ...row,
    notices: fromJson(z.array(notice), row.notices),
    settled: fromJson(z.array(z.string()), row.settled),
  };
}

export async function saveQueuedMail(
  db: Db,
  { notices, settled, ...mail }: QueuedMail,
): Promise<void> {
  const row = { ...mail, notices: JSON.stringify(notices), settled: JSON.stringify(settled) };
  await db
    .insertInto("queuedMail")
    .values(row)
    .onConflict((conflict) => conflict.column("id").doUpdateSet(row))
    .execute();
}

/** The one that met an outage, or else the one that is due first. */
export async function nextQueuedMail(db: Db, webhookId: string): Promise<QueuedMail | undefined> {
  const row = await db
    .selectFrom("queuedMail")
    .selectAll()
    .where("webhookId", "=", webhookId)
    .orderBy("blocking", "desc")
    .orderBy("dueAt")
    .orderBy("position")
    .limit(1)
    .executeTakeFirst();
  return row && parsed(row);
}

/** An account's latest mail that is held back until `dueAt`, and so can still take notices. */
export async function heldMail(
  db: Db,
  { webhookId, account, dueAt }: Pick<Row, "webhookId" | "account" | "dueAt">,
): Promise<QueuedMail | undefined> {
  const row = await db
    .selectFrom("queuedMail")
    .selectAll()
    .where("webhookId", "=", webhookId)
    .where("blocking", "=", 0)
    .where("dueAt", "=", dueAt)
    .where("account", "=", account)
    .where("attempts", "=", 0)
    .orderBy("position", "desc")
    .limit(1)
    .executeTakeFirst();
  return row && parsed(row);
}

/** Ends the wait of every mail that has failed. */
export async function expediteQueuedMail(db: Db, webhookId: string): Promise<void> {
  await db
    .updateTable("queuedMail")
    .set({ dueAt: 0 })
    .where("webhookId", "=", webhookId)
    .where("attempts", ">", 0)
    .execute();
}

export async function countQueuedMail(db: Db): Promise<Map<string, number>> {
  const rows = await db
    .selectFrom("queuedMail")
    .select(({ fn }) => ["webhookId" as const, fn.countAll<number>().as("count")])
    .groupBy("webhookId")
    .execute();
  return new Map(rows.map(({ webhookId, count }) => [webhookId, count]));
}

export async function deleteQueuedMail(db: Db, id: string): Promise<void> {
  await db.deleteFrom("queuedMail").where("id", "=", id).execute();
}

export async function clearQueuedMail(db: Db): Promise<void> {
  await db.deleteFrom("queuedMail").execute();
}
