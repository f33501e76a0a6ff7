import { z } from "zod";
import { fromJson } from "@/lib/db/engine/columns";
import type { Db } from "@/lib/db/engine/database";
import {
  deliveryResult,
  webhookSettings,
  type DeliveryResult,
  type WebhookSettings,
} from "@/lib/model/notifications/webhook";

const progress = z.object({
  /** Every notice up to this time has been delivered, or given up. */
  doneThrough: z.number(),
  /** The messages that were begun in the minute from `start`. */
  window: z.object({ start: z.number(), messages: z.number() }),
  /** The message in progress, which holds the notices up to `through`. */
  delivery: z
    .object({ id: z.string(), through: z.number(), attempts: z.number(), dueAt: z.number() })
    .nullable(),
});
export type Progress = z.infer<typeof progress>;

export interface StoredWebhook {
  id: string;
  settings: WebhookSettings;
  sealedSecrets: string;
  progress: Progress;
  lastResult: DeliveryResult | null;
}

export async function storedWebhooks(db: Db, id?: string): Promise<StoredWebhook[]> {
  const all = db.selectFrom("webhooks").selectAll();
  const rows = await (id === undefined ? all : all.where("id", "=", id)).execute();
  return rows.map((row) => ({
    ...row,
    settings: fromJson(webhookSettings, row.settings),
    progress: fromJson(progress, row.progress),
    lastResult: fromJson(deliveryResult.nullable(), row.lastResult),
  }));
}

export async function insertWebhook(db: Db, webhook: StoredWebhook): Promise<void> {
  await db
    .insertInto("webhooks")
    .values({
      ...webhook,
      settings: JSON.stringify(webhook.settings),
      progress: JSON.stringify(webhook.progress),
      lastResult: JSON.stringify(webhook.lastResult),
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
