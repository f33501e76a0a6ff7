import { randomUUID } from "node:crypto";
import { accountsIn } from "@/lib/db/connections/connections";
import { inTransaction, type Db } from "@/lib/db/engine/database";
import { noticeTime } from "@/lib/db/notifications/notices";
import {
  insertWebhook,
  removeWebhook,
  storedWebhooks,
  updateWebhook,
  type StoredWebhook,
} from "@/lib/db/notifications/webhooks";
import type { Webhook, WebhookChange, WebhookInput } from "@/lib/model/notifications/webhook";
import type { AccountScope } from "@/lib/model/people/people";
import { invalid, problem } from "@/lib/model/problem";
import { toIso } from "@/lib/model/time/time";
import type { Context } from "@/lib/server/core/context";
import { checkWebhookAddress } from "./address-guard";
import { NOTICES_LOCK, retryAtOnce } from "./delivery";
import { testMessage } from "./message";
import { post } from "./post";
import { newSigningSecret, decryptSecrets, encryptSecrets } from "./webhook-secrets";

function shown({ id, settings, lastResult }: StoredWebhook): Webhook {
  return { id, ...settings, lastResult };
}

async function find(db: Db, id: string): Promise<StoredWebhook> {
  const [stored] = await storedWebhooks(db, id);
  if (!stored) throw problem(404, "There is no such webhook.");
  return stored;
}

async function checkAccounts(db: Db, accounts: AccountScope): Promise<void> {
  if (accounts === "all") return;
  const known = new Set((await accountsIn(db, "all")).map(({ id }) => id));
  const stranger = accounts.find((account) => !known.has(account));
  if (stranger !== undefined)
    throw invalid("accounts", `names "${stranger.slice(0, 128)}", which is not an account`);
}

export async function allWebhooks({ db }: Context): Promise<Webhook[]> {
  return (await storedWebhooks(db)).map(shown).sort((a, b) => a.name.localeCompare(b.name));
}

export async function createWebhook(
  { db, cipher, now, note }: Context,
  { url, ...choices }: WebhookInput,
): Promise<Webhook> {
  const id = randomUUID();
  const settings = { ...choices, host: new URL(url).host };
  await checkAccounts(db, settings.accounts);
  await note({ target: id, details: settings });
  checkWebhookAddress(url);
  const signingSecret = settings.format === "json" ? newSigningSecret() : undefined;
  const stored = {
    id,
    settings,
    sealedSecrets: encryptSecrets(cipher, id, { url, signingSecret }),
    progress: {
      doneThrough: await noticeTime(db, now()),
      window: { start: 0, messages: 0 },
      delivery: null,
    },
    lastResult: null,
  };
  await insertWebhook(db, stored);
  return { ...shown(stored), signingSecret };
}

export async function changeWebhook(
  { db, cipher, now, note }: Context,
  id: string,
  { url, newSecret, ...choices }: WebhookChange,
): Promise<Webhook> {
  if (url !== undefined) checkWebhookAddress(url);
  if (choices.accounts) await checkAccounts(db, choices.accounts);
  const signingSecret = newSecret ? newSigningSecret() : undefined;

  const before = await inTransaction(db, NOTICES_LOCK, async (trx) => {
    const stored = await find(trx, id);
    const { settings } = stored;
    if (newSecret && settings.format !== "json")
      throw invalid("newSecret", "is only for signed JSON");
    const secrets = {
      ...decryptSecrets(cipher, stored),
      ...(url && { url }),
      ...(newSecret && { signingSecret }),
    };
    const isRepair = url !== undefined || newSecret;
    await updateWebhook(trx, id, {
      settings: { ...settings, ...choices, host: new URL(secrets.url).host },
      ...(isRepair && { sealedSecrets: encryptSecrets(cipher, id, secrets) }),
    });
    if (isRepair) await retryAtOnce(trx, stored, now());
    return settings;
  });

  const stored = await find(db, id);
  const after = stored.settings;
  const replaced = { addressReplaced: url !== undefined, secretReplaced: Boolean(newSecret) };
  await note({ details: { name: after.name, before, after, ...replaced } });
  return { ...shown(stored), signingSecret };
}

export async function dropWebhook({ db, note }: Context, id: string): Promise<Webhook> {
  const stored = await find(db, id);
  await note({ details: stored.settings });
  await removeWebhook(db, id);
  return shown(stored);
}

export async function tryWebhook(context: Context, id: string): Promise<Webhook> {
  const { db, actor, now, note, settings } = context;
  const stored = await find(db, id);
  const { name, host } = stored.settings;
  await note({ details: { name, host } });
  const message = testMessage(name, actor.email, settings.origins[0]);
  const { outcome, detail } = await post(context, stored, randomUUID(), message);
  const delivered = outcome === "delivered";
  const lastResult = await inTransaction(db, NOTICES_LOCK, async (trx) => {
    const current = await find(trx, id);
    if (delivered) await retryAtOnce(trx, current, now());
    const retryAt = delivered ? null : (current.lastResult?.retryAt ?? null);
    const result = { timestamp: toIso(now()), delivered, detail, retryAt };
    await updateWebhook(trx, id, { lastResult: result });
    return result;
  });
  await note({ outcome: delivered ? "succeeded" : "failed", details: { result: detail } });
  return shown({ ...stored, lastResult });
}
