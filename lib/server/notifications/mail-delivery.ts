// Notices become stored mails at once, and each stays until every recipient has it or is refused.
// So an outage changes only when mail arrives, and one full mailbox holds up nobody else.
import { randomUUID } from "node:crypto";
import type { Transaction } from "@/lib/db/engine/database";
import { noticesFor, noticeTime } from "@/lib/db/notifications/notices";
import {
  deleteQueuedMail,
  heldMail,
  nextQueuedMail,
  saveQueuedMail,
  type QueuedMail,
} from "@/lib/db/notifications/queued-mail";
import { storedWebhooks, updateWebhook, type StoredWebhook } from "@/lib/db/notifications/webhooks";
import { NO_MAIL_SERVER } from "@/lib/model/notifications/mail";
import type { Notice } from "@/lib/model/notifications/notice";
import { covers } from "@/lib/model/people/people";
import { MINUTE, toIso } from "@/lib/model/time/time";
import type { Job } from "@/lib/server/core/jobs/job";
import { layOut } from "@/lib/server/core/mail/layout";
import type { SendResult } from "@/lib/server/core/mail/send-result";
import type { Services } from "@/lib/server/core/services";
import { mailAbout } from "./mail-content";
import { backoff, isDue, isThisMinute, MAX_WAIT, MESSAGES_A_MINUTE, NOTICES_LOCK } from "./queue";

/** Keeps a mail well under a megabyte. */
const NOTICES_IN_A_MAIL = 500;

type Place = Pick<QueuedMail, "webhookId" | "account" | "dueAt">;

/** Queues the notices as one mail, or as few as hold them. `id` is for the first. */
async function enqueue(trx: Transaction, place: Place, all: Notice[], id?: string): Promise<void> {
  for (const [index, { timestamp }] of all.entries()) {
    if (index % NOTICES_IN_A_MAIL !== 0) continue;
    await saveQueuedMail(trx, {
      ...place,
      id: index === 0 && id ? id : randomUUID(),
      position: Date.parse(timestamp),
      notices: all.slice(index, index + NOTICES_IN_A_MAIL),
      settled: [],
      attempts: 0,
      blocking: 0,
    });
  }
}

function byAccount(notices: Notice[]): Map<string, Notice[]> {
  const groups = new Map<string, Notice[]>();
  for (const notice of notices) {
    const account = notice.subject.account ?? "";
    const group = groups.get(account) ?? [];
    group.push(notice);
    groups.set(account, group);
  }
  return groups;
}

/**
 * Each account has its own allowance for the minute. Notices that would not fit go as one mail,
 * which uses up the rest of it, and later ones gather in a mail that leaves when the minute ends.
 */
async function queueNewNotices(trx: Transaction, webhookId: string, now: number): Promise<void> {
  const [webhook] = await storedWebhooks(trx, webhookId);
  if (!webhook) return;
  const { settings, progress } = webhook;
  const doneThrough = await noticeTime(trx, progress.doneThrough);
  const waiting = await noticesFor(
    trx,
    { ...settings, destination: webhookId },
    progress.doneThrough,
    doneThrough,
  );
  const windows = new Map(
    Object.entries(progress.accountWindows ?? {}).filter(([, one]) => isThisMinute(one, now)),
  );
  for (const [account, notices] of byAccount(waiting)) {
    const { start, messages } = windows.get(account) ?? { start: now, messages: 0 };
    const place = { webhookId, account, dueAt: now };
    if (messages >= MESSAGES_A_MINUTE) {
      const later = { ...place, dueAt: start + MINUTE };
      const held = await heldMail(trx, later);
      await enqueue(trx, later, [...(held?.notices ?? []), ...notices], held?.id);
    } else if (messages + notices.length > MESSAGES_A_MINUTE) await enqueue(trx, place, notices);
    else for (const notice of notices) await enqueue(trx, place, [notice]);
    windows.set(account, { start, messages: messages + notices.length });
  }
  const accountWindows = Object.fromEntries(windows);
  await updateWebhook(trx, webhookId, { progress: { ...progress, doneThrough, accountWindows } });
}

async function record(
  trx: Transaction,
  mail: QueuedMail,
  recipients: string[],
  { accepted, refused, isOutage, detail }: SendResult,
  now: number,
): Promise<void> {
  // Read again: an address that was added or corrected during the attempt still gets the mail.
  const [webhook] = await storedWebhooks(trx, mail.webhookId);
  if (!webhook) return;
  const settled = [...mail.settled, ...accepted, ...refused];
  const isDone = (webhook.settings.to ?? []).every((address) => settled.includes(address));
  const attempts = mail.attempts + 1;
  // Many mails may wait for one full mailbox, so they are tried less often than a server that is down.
  const dueAt = now + (isOutage ? backoff(attempts) : backoff(attempts, MAX_WAIT));
  if (isDone) await deleteQueuedMail(trx, mail.id);
  else await saveQueuedMail(trx, { ...mail, settled, attempts, dueAt, blocking: isOutage ? 1 : 0 });

  const delivered = accepted.length === recipients.length;
  const lastResult = {
    timestamp: toIso(now),
    delivered,
    detail,
    retryAt: toIso(isDone ? null : dueAt),
  };
  const lastLoss = { timestamp: lastResult.timestamp, detail };
  await updateWebhook(trx, webhook.id, { lastResult, ...(refused.length > 0 && { lastLoss }) });
}

async function send(
  { mailer, now, log, settings: { origins } }: Services,
  job: Job,
  { id, settings: { to = [], events, accounts } }: StoredWebhook,
  mail: QueuedMail,
): Promise<void> {
  // A retry keeps to the events, accounts and recipients that are chosen by then.
  const [first, ...more] = mail.notices.filter(
    (notice) =>
      (notice.addressed ?? events.includes(notice.event)) && covers(accounts, notice.accounts),
  );
  const recipients = to.filter((address) => !mail.settled.includes(address));
  if (!first || recipients.length === 0)
    return job.write(NOTICES_LOCK, (trx) => deleteQueuedMail(trx, mail.id));

  const envelope = { id: mail.id, to, recipients, earlierAttempts: mail.attempts };
  const result = mailer
    ? await mailer.send(layOut(mailAbout([first, ...more], origins[0])), envelope)
    : { accepted: [], refused: [], isOutage: true, detail: NO_MAIL_SERVER };
  if (result.refused.length > 0)
    log.warn({ webhook: id, reason: result.detail }, "A mail was refused");
  await job.write(NOTICES_LOCK, (trx) => record(trx, mail, recipients, result, now()));
}

/** Sends at most one mail, and returns when to go on. */
export async function deliverMail(
  services: Services,
  job: Job,
  webhook: StoredWebhook,
): Promise<number | null> {
  const { db, now } = services;
  const { doneThrough } = webhook.progress;
  if ((await noticeTime(db, doneThrough)) > doneThrough)
    await job.write(NOTICES_LOCK, (trx) => queueNewNotices(trx, webhook.id, now()));
  const mail = await nextQueuedMail(db, webhook.id);
  if (!mail) return null;
  if (!isDue(mail.dueAt, now())) return mail.dueAt;
  await send(services, job, webhook, mail);
  return now();
}
