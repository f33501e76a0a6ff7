import { randomUUID } from "node:crypto";
import { accountsIn } from "@/lib/db/connections/connections";
import { inTransaction, type Db } from "@/lib/db/engine/database";
import { noticeTime } from "@/lib/db/notifications/notices";
import { countQueuedMail } from "@/lib/db/notifications/queued-mail";
import {
  insertWebhook,
  removeWebhook,
  storedWebhooks,
  updateWebhook,
  type StoredWebhook,
} from "@/lib/db/notifications/webhooks";
import { NO_MAIL_SERVER } from "@/lib/model/notifications/mail";
import type {
  Webhook,
  WebhookSettings,
  WebhookChange,
  WebhookInput,
} from "@/lib/model/notifications/webhook";
import type { AccountScope } from "@/lib/model/people/people";
import { invalid, problem } from "@/lib/model/problem";
import { toIso } from "@/lib/model/time/time";
import type { Context } from "@/lib/server/core/context";
import { layOut } from "@/lib/server/core/mail/layout";
import { checkWebhookAddress } from "./address-guard";
import { retryAtOnce } from "./delivery";
import { testMail } from "./mail-content";
import { testMessage } from "./message";
import { post } from "./post";
import { NOTICES_LOCK } from "./queue";
import { newSigningSecret, decryptSecrets, encryptSecrets } from "./webhook-secrets";

function shown({ id, settings, lastResult, lastLoss }: StoredWebhook): Webhook {
  return { id, ...settings, lastResult, lastLoss };
}

function hostOf(address: { url: string } | { to: string[] }): string {
  return "url" in address ? new URL(address.url).host : (address.to[0]?.split("@")[1] ?? "");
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
  const queued = await countQueuedMail(db);
  return (await storedWebhooks(db))
    .map(shown)
    .map((one) => (one.to ? { ...one, queued: queued.get(one.id) ?? 0 } : one))
    .sort((a, b) => a.name.localeCompare(b.name));
}

export async function createWebhook(
  { db, cipher, mailer, now, note }: Context,
  input: WebhookInput,
): Promise<Webhook> {
  const id = randomUUID();
  const { name, format, events, accounts } = input;
  const settings: WebhookSettings = {
    name,
    format,
    events,
    accounts,
    host: hostOf(input),
    ...("to" in input && { to: input.to }),
  };
  await checkAccounts(db, accounts);
  await note({ target: id, details: settings });
  if ("url" in input) checkWebhookAddress(input.url);
  else if (!mailer) throw invalid("format", `cannot be email. ${NO_MAIL_SERVER}`);
  const signingSecret = format === "json" ? newSigningSecret() : undefined;
  const stored = {
    id,
    settings,
    sealedSecrets:
      "url" in input ? encryptSecrets(cipher, id, { url: input.url, signingSecret }) : "",
    progress: {
      doneThrough: await noticeTime(db, now()),
      window: { start: 0, messages: 0 },
      delivery: null,
    },
    lastResult: null,
    lastLoss: null,
  };
  await insertWebhook(db, stored);
  return { ...shown(stored), signingSecret };
}

export async function changeWebhook(
  { db, cipher, now, note }: Context,
  id: string,
  { url, newSecret, ...choices }: WebhookChange,
): Promise<Webhook> {
  const { to } = choices;
  if (url !== undefined) checkWebhookAddress(url);
  if (choices.accounts) await checkAccounts(db, choices.accounts);
  const signingSecret = newSecret ? newSigningSecret() : undefined;

  const before = await inTransaction(db, NOTICES_LOCK, async (trx) => {
    const stored = await find(trx, id);
    const { settings } = stored;
    if (newSecret && settings.format !== "json")
      throw invalid("newSecret", "is only for signed JSON");
    const isMail = settings.format === "email";
    if (isMail && url !== undefined) throw invalid("url", "is not for e-mail, which has `to`");
    if (!isMail && to) throw invalid("to", "is only for e-mail");
    const secrets = (url !== undefined || newSecret) && {
      ...decryptSecrets(cipher, stored),
      ...(url && { url }),
      ...(newSecret && { signingSecret }),
    };
    const address = to ? { to } : secrets;
    await updateWebhook(trx, id, {
      settings: { ...settings, ...choices, ...(address && { host: hostOf(address) }) },
      ...(secrets && { sealedSecrets: encryptSecrets(cipher, id, secrets) }),
    });
    if (address) await retryAtOnce(trx, stored, now());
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
  await inTransaction(db, NOTICES_LOCK, (trx) => removeWebhook(trx, id));
  return shown(stored);
}

async function sendTest(
  context: Context,
  webhook: StoredWebhook,
): Promise<{ delivered: boolean; detail: string }> {
  const { name, format, to = [] } = webhook.settings;
  const { actor, mailer } = context;
  const [origin] = context.settings.origins;
  if (format !== "email") {
    const message = testMessage(name, actor.email, origin);
    const { outcome, detail } = await post(context, webhook, format, randomUUID(), message);
    return { delivered: outcome === "delivered", detail };
  }
  if (!mailer) return { delivered: false, detail: NO_MAIL_SERVER };
  const { accepted, detail } = await mailer.sendNow(
    layOut(testMail(name, actor.email, origin)),
    to,
  );
  return { delivered: accepted.length === to.length, detail };
}

export async function tryWebhook(context: Context, id: string): Promise<Webhook> {
  const { db, now, note } = context;
  const stored = await find(db, id);
  const { name, host } = stored.settings;
  await note({ details: { name, host } });
  const { delivered, detail } = await sendTest(context, stored);
  const results = await inTransaction(db, NOTICES_LOCK, async (trx) => {
    const current = await find(trx, id);
    if (delivered) await retryAtOnce(trx, current, now());
    const retryAt = delivered ? null : (current.lastResult?.retryAt ?? null);
    const lastResult = { timestamp: toIso(now()), delivered, detail, retryAt };
    const changed = { lastResult, lastLoss: delivered ? null : current.lastLoss };
    await updateWebhook(trx, id, changed);
    return changed;
  });
  await note({ outcome: delivered ? "succeeded" : "failed", details: { result: detail } });
  return shown({ ...stored, ...results });
}
