import { randomUUID } from "node:crypto";
import type { Transaction } from "@/lib/db/engine/database";
import { scheduleJob } from "@/lib/db/jobs/jobs";
import { noticesFor, noticeTime } from "@/lib/db/notifications/notices";
import { expediteQueuedMail } from "@/lib/db/notifications/queued-mail";
import {
  noticeTimeAhead,
  storedWebhooks,
  updateWebhook,
  type Progress,
  type StoredWebhook,
} from "@/lib/db/notifications/webhooks";
import type { Notice } from "@/lib/model/notifications/notice";
import type { PostFormat } from "@/lib/model/notifications/webhook";
import { MINUTE, toIso } from "@/lib/model/time/time";
import type { Job, JobKind } from "@/lib/server/core/jobs/job";
import type { Services } from "@/lib/server/core/services";
import { deliverMail } from "./mail-delivery";
import { messageAbout } from "./message";
import { post, type Attempt } from "./post";
import {
  backoff,
  DELIVERY_JOB,
  isDue,
  isThisMinute,
  MAX_WAIT,
  MESSAGES_A_MINUTE,
  NOTICES_LOCK,
} from "./queue";

const MAX_ATTEMPTS = 20;
const READ_AHEAD = 20;
const STEPS_IN_A_RUN = 200;

type Delivery = NonNullable<Progress["delivery"]>;

function save(job: Job, change: Parameters<typeof updateWebhook>[2]): Promise<void> {
  return job.write(NOTICES_LOCK, (trx) => updateWebhook(trx, job.subject, change));
}

/**
 * Clears the backoff and the failure count of a destination that was fixed. Hold the lock when calling
 * it.
 */
export async function retryAtOnce(
  trx: Transaction,
  { id, progress }: StoredWebhook,
  now: number,
): Promise<void> {
  const delivery = progress.delivery && { ...progress.delivery, attempts: 0, dueAt: 0 };
  await updateWebhook(trx, id, { progress: { ...progress, delivery } });
  await expediteQueuedMail(trx, id);
  await scheduleJob(trx, { kind: DELIVERY_JOB, subject: id }, now);
}

/** It is stored before it is sent, so that a repeat has the same id. */
function deliveryThrough({ timestamp }: Notice): Delivery {
  return { id: randomUUID(), through: Date.parse(timestamp), attempts: 0, dueAt: 0 };
}

/** Signed JSON is read by programs, so each notice is one message, however many there are. */
async function beginSingle(
  { db, now }: Services,
  job: Job,
  { settings, progress }: StoredWebhook,
): Promise<number | null> {
  const { doneThrough } = progress;
  const through =
    (await noticeTimeAhead(db, doneThrough, READ_AHEAD)) ?? (await noticeTime(db, doneThrough));
  if (through === doneThrough) return null;
  const [next] = await noticesFor(
    db,
    { ...settings, destination: job.subject },
    doneThrough,
    through,
  );
  const moved = next
    ? { doneThrough: Date.parse(next.timestamp) - 1, delivery: deliveryThrough(next) }
    : { doneThrough: through };
  await save(job, { progress: { ...progress, ...moved } });
  return now();
}

/** Notices that would not fit into this minute's allowance go as one summary, which uses up the rest of it. */
async function beginChat(
  { db, now }: Services,
  job: Job,
  { settings, progress }: StoredWebhook,
): Promise<number | null> {
  const latest = await noticeTime(db, progress.doneThrough);
  const waiting = await noticesFor(
    db,
    { ...settings, destination: job.subject },
    progress.doneThrough,
    latest,
  );
  const { start, messages } = isThisMinute(progress.window, now())
    ? progress.window
    : { start: now(), messages: 0 };
  const isFlood = waiting.length > MESSAGES_A_MINUTE - messages;
  const last = waiting.at(isFlood ? -1 : 0);
  // Skip these for good, so that subscribing to more events later does not send old notices.
  if (!last) return save(job, { progress: { ...progress, doneThrough: latest } }).then(() => null);
  if (messages >= MESSAGES_A_MINUTE) return start + MINUTE;

  const window = { start, messages: isFlood ? MESSAGES_A_MINUTE : messages + 1 };
  await save(job, { progress: { ...progress, window, delivery: deliveryThrough(last) } });
  return now();
}

function retryTime(
  { outcome, retryAfterMs = 0 }: Attempt,
  attempts: number,
  now: number,
): number | null {
  if (outcome !== "passing" || attempts >= MAX_ATTEMPTS) return null;
  return now + Math.max(backoff(attempts), Math.min(retryAfterMs, MAX_WAIT));
}

async function send(
  services: Services,
  job: Job,
  webhook: StoredWebhook,
  format: PostFormat,
  delivery: Delivery,
): Promise<number> {
  const { db, now, log } = services;
  const { settings, progress } = webhook;
  const finished = { ...progress, doneThrough: delivery.through, delivery: null };
  // Read again, so that a retry keeps to the events and accounts that are chosen by then.
  const notices = await noticesFor(
    db,
    { ...settings, destination: job.subject },
    progress.doneThrough,
    delivery.through,
  );
  if (notices.length === 0) return save(job, { progress: finished }).then(now);
  // A summary that was begun before an upgrade is taken apart.
  if (format === "json" && notices.length > 1)
    return save(job, { progress: { ...progress, delivery: null } }).then(now);

  const message = messageAbout(notices, services.settings.origins[0]);
  const attempt = await post(services, webhook, format, delivery.id, message);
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
      ...(isLost && { lastLoss: { timestamp: toIso(now()), detail } }),
    });
    return dueAt ?? now();
  });
}

async function step(services: Services, job: Job): Promise<number | null> {
  const [webhook] = await storedWebhooks(services.db, job.subject);
  if (!webhook) return null;
  const { format } = webhook.settings;
  if (format === "email") return deliverMail(services, job, webhook);
  const { delivery } = webhook.progress;
  if (!delivery) return (format === "json" ? beginSingle : beginChat)(services, job, webhook);
  if (!isDue(delivery.dueAt, services.now())) return delivery.dueAt;
  return send(services, job, webhook, format, delivery);
}

/** Goes on while there is work, since waiting for the runner's next tick would limit a flood. */
async function deliver(services: Services, job: Job): Promise<number | null> {
  for (let steps = 1; ; steps++) {
    const nextAt = await step(services, job);
    if (nextAt === null || nextAt > services.now()) return nextAt;
    if (job.signal.aborted || steps === STEPS_IN_A_RUN) return nextAt;
  }
}

export function deliveryJob(services: Services): JobKind {
  return { name: DELIVERY_JOB, parallel: 32, run: (job) => deliver(services, job) };
}
