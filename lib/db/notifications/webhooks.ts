import { z } from "zod";
import { fromJson } from "@/lib/db/engine/columns";
import type { Db } from "@/lib/db/engine/database";
import {
  deliveryResult,
  loss,
  webhookSettings,
  type DeliveryResult,
  type Loss,
  type WebhookSettings,
} from "@/lib/model/notifications/webhook";

const window = z.object({ start: z.number(), messages: z.number() });

const progress = z.object({
  /** Every notice up to this time has been delivered, given up, or queued as mail. */
  doneThrough: z.number(),
  /** The messages that were begun in the minute from `start`. */
  window,
  /** The same for mail, where each account has its own. */
  accountWindows: z.record(z.string(), window).optional(),
  /** The message in progress, which holds the notices up to `through`. */
  delivery: z
    .object({ id: z.string(), through: z.number(), attempts: z.number(), dueAt: z.number() })
    .nullable(),
});
export type Progress = z.infer<typeof progress>;

export interface StoredWebhook {
  id: string;
  settings: WebhookSettings;
  /** Empty for e-mail, which has no secret of its own. */
  sealedSecrets: string;
  progress: Progress;
  lastResult: DeliveryResult | null;
  lastLoss: Loss | null;
}

export async function storedWebhooks(db: Db, id?: string): Promise<StoredWebhook[]> {
  const all = db.selectFrom("webhooks").selectAll();
  const rows = await (id === undefined ? all : all.where("id", "=", id)).execute();
  return rows.map((row) => ({
    ...row,
    settings: fromJson(webhookSettings, row.settings),
    progress: fromJson(progress, row.progress),
    lastResult: fromJson(deliveryResult.nullable(), row.lastResult),
    lastLoss: fromJson(loss.nullable(), row.lastLoss),
  }));
}

/** The time of the notice that comes `count` places after `after`, if there are that many. */
export async function noticeTimeAhead(
  db: Db,
  after: number,
  count: number,
): Promise<number | undefined> {
  const row = await db
    .selectFrom("notices")
    .select("at")
    .where("at", ">", after)
    .orderBy("at")
    .limit(1)
    .offset(count - 1)
    .executeTakeFirst();
  return row?.at;
}

export async function insertWebhook(db: Db, webhook: StoredWebhook): Promise<void> {
  await db
    .insertInto("webhooks")
    .values({
      ...webhook,
      settings: JSON.stringify(webhook.settings),
      progress: JSON.stringify(webhook.progress),
      lastResult: JSON.stringify(webhook.lastResult),
      lastLoss: JSON.stringify(webhook.lastLoss),
    })
    .execute();
}

/** Writes only the fields that are given, so that an edit and a delivery do not undo each other. */
export async function updateWebhook(
  db: Db,
  id: string,
  { sealedSecrets, ...fields }: Partial<Omit<StoredWebhook, "id">>,
): Promise<void> {
  const asJson = Object.entries(fields).map(([name, one]) => [name, JSON.stringify(one)] as const);
  await db
    .updateTable("webhooks")
    .set({ sealedSecrets, ...Object.fromEntries(asJson) })
    .where("id", "=", id)
    .execute();
}

export async function removeWebhook(db: Db, id: string): Promise<void> {
  await db.deleteFrom("webhooks").where("id", "=", id).execute();
}
