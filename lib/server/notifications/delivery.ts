import { randomUUID } from "node:crypto";
import type { Transaction } from "@/lib/db/engine/database";
import { scheduleJob } from "@/lib/db/jobs/jobs";
import { noticesFor, noticeTime } from "@/lib/db/notifications/notices";
import {
  storedWebhooks,
  updateWebhook,
  type Progress,
  type StoredWebhook,
} from "@/lib/db/notifications/webhooks";
import { HOUR, MINUTE, SECOND, toIso } from "@/lib/model/time/time";
import type { Job, JobKind } from "@/lib/server/core/jobs/job";
import type { Services } from "@/lib/server/core/services";
import { messageAbout } from "./message";
import { post, type Attempt } from "./post";

/** Its subject is a webhook. */
export const DELIVERY_JOB = "webhook";
export const NOTICES_LOCK = "notices";

const MESSAGES_A_MINUTE = 5;
const MAX_ATTEMPTS = 20;
const MAX_WAIT = HOUR;

type Delivery = NonNullable<Progress["delivery"]>;

function save(job: Job, change: Parameters<typeof updateWebhook>[2]): Promise<void> {
  return job.write(NOTICES_LOCK, (trx) => updateWebhook(trx, job.subject, change));
}

/**
 * Clears the backoff and the failure count of a webhook that was fixed. Hold the lock when calling
 * it.
 */
export async function retryAtOnce(
  trx: Transaction,
  { id, progress }: StoredWebhook,
  now: number,
): Promise<void> {
  if (!progress.delivery) return;
  const delivery = { ...progress.delivery, attempts: 0, dueAt: 0 };
  await updateWebhook(trx, id, { progress: { ...progress, delivery } });
  await scheduleJob(trx, { kind: DELIVERY_JOB, subject: id }, now);
}

/**
 * Stores the next message before it is sent, so that a repeat has the same id. Notices that
 * would not fit into this minute's allowance go as one summary, which uses up the rest of it.
 */
async function begin(
  { db, now }: Services,
  job: Job,
  { settings, progress }: StoredWebhook,
): Promise<number | null> {
  const latest = await noticeTime(db, progress.doneThrough);
  const waiting = await noticesFor(db, settings, progress.doneThrough, latest);
  const { start, messages } =
    Math.abs(now() - progress.window.start) < MINUTE
      ? progress.window
      : { start: now(), messages: 0 };
  const isFlood = waiting.length > MESSAGES_A_MINUTE - messages;
  const last = waiting.at(isFlood ? -1 : 0);
  // Skip these for good, so that subscribing to more events later does not send old notices.
  if (!last) return save(job, { progress: { ...progress, doneThrough: latest } }).then(() => null);
  if (messages >= MESSAGES_A_MINUTE) return start + MINUTE;

  const window = { start, messages: isFlood ? MESSAGES_A_MINUTE : messages + 1 };
  const delivery = { id: randomUUID(), through: Date.parse(last.timestamp), attempts: 0, dueAt: 0 };
  await save(job, { progress: { ...progress, window, delivery } });
  return now();
}

function retryTime(
  { outcome, retryAfterMs = 0 }: Attempt,
  attempts: number,
  now: number,
): number | null {
  if (outcome !== "passing" || attempts >= MAX_ATTEMPTS) return null;
  const backoff = Math.min(5 * SECOND * 2 ** (attempts - 1), 5 * MINUTE);
  return now + Math.max(backoff, Math.min(retryAfterMs, MAX_WAIT));
}

async function send(
  services: Services,
  job: Job,
  webhook: StoredWebhook,
  delivery: Delivery,
): Promise<number> {
  const { db, now, log } = services;
  const { settings, progress } = webhook;
  const finished = { ...progress, doneThrough: delivery.through, delivery: null };
  // Read again, so that a retry keeps to the events and accounts that are chosen by then.
  const notices = await noticesFor(db, settings, progress.doneThrough, delivery.through);
  if (notices.length === 0) return save(job, { progress: finished }).then(now);

  const message = messageAbout(notices, services.settings.origins[0]);
  const attempt = await post(services, webhook, delivery.id, message);
  const attempts = delivery.attempts + 1;
  const dueAt = retryTime(attempt, attempts, now());
  const delivered = attempt.outcome === "delivered";
  const isLost = !delivered && dueAt === null;
  const detail = isLost ? `${attempt.detail} The message was given up.` : attempt.detail;
  return job.write(NOTICES_LOCK, async (trx) => {
    const [current] = await storedWebhooks(trx, webhook.id);
    // The address or the secret was replaced during the call, so this failure is out of date.
    if (!delivered && current?.sealedSecrets !== webhook.sealedSecrets) return now();
    if (isLost) log.warn({ webhook: webhook.id, reason: detail }, "A webhook was not delivered");
    await updateWebhook(trx, webhook.id, {
      progress:
        dueAt === null ? finished : { ...progress, delivery: { ...delivery, attempts, dueAt } },
      lastResult: { timestamp: toIso(now()), delivered, detail, retryAt: toIso(dueAt) },
    });
    return dueAt ?? now();
  });
}

async function step(services: Services, job: Job): Promise<number | null> {
  const [webhook] = await storedWebhooks(services.db, job.subject);
  if (!webhook) return null;
  const { delivery } = webhook.progress;
  if (!delivery) return begin(services, job, webhook);
  // A new notice wakes the job, and must not cut a wait short. Too long a wait means that the clock went back.
  const wait = delivery.dueAt - services.now();
  return wait > 0 && wait <= MAX_WAIT ? delivery.dueAt : send(services, job, webhook, delivery);
}

export function deliveryJob(services: Services): JobKind {
  return { name: DELIVERY_JOB, parallel: 32, run: (job) => step(services, job) };
}
