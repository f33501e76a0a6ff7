// `sending` is committed before a mail goes. One that is found so may have arrived, and is never
// sent again unasked. What surely did not arrive is retried as the mail of notices is.
import type { Transaction } from "@/lib/db/engine/database";
import {
  markUnknown,
  nextToMail,
  postponeMail,
  REPORTS_LOCK,
  reportsById,
  reportsInMail,
  toReport,
  updateReport,
  type ReportContent,
  type ReportRow,
} from "@/lib/db/reports/reports";
import { NO_MAIL_SERVER } from "@/lib/model/notifications/mail";
import { clockActor } from "@/lib/model/people/actor";
import { isProblem } from "@/lib/model/problem";
import { periodLabel, type Delivery, type ReportMail } from "@/lib/model/reports/customer-report";
import { reachableAccounts } from "@/lib/server/core/accounts/accounts";
import { audited } from "@/lib/server/core/audit/audited";
import type { Job, JobKind } from "@/lib/server/core/jobs/job";
import { layOut, type Mail } from "@/lib/server/core/mail/layout";
import type { SendResult } from "@/lib/server/core/mail/send-result";
import type { Services } from "@/lib/server/core/services";
import { backoff, isDue, MAX_WAIT } from "@/lib/server/notifications/queue";
import { inBackground } from "./making";
import { reportPdf } from "./pdf";
import { fileNameOf, readyContent } from "./reads";
import { mailingKey, reportContacts } from "./sending";

const INTERRUPTED = "Parapet stopped while it was sending this. Ask a recipient if it arrived.";
const NOBODY_LEFT = "Its account or its remaining recipients were removed before it could be sent.";

const nothingSent = (detail: string): SendResult => ({
  accepted: [],
  refused: [],
  isOutage: false,
  detail,
});

/** It has no link, because customers cannot open Parapet. */
async function mailOf(services: Services, job: Job, content: ReportContent): Promise<Mail> {
  const { figures, branding } = content;
  const caller = { ...inBackground, signal: job.signal };
  const { bytes } = await reportPdf(services, caller, figures, branding);
  const period = periodLabel(figures);
  const words = layOut({
    subject: `Security report for ${figures.accountName}, ${period}`,
    heading: `Your security report for ${period}`,
    paragraphs: [
      `The report for ${figures.accountName} is attached. Its first page says what happened, what was done, and what to do next.`,
      ...(branding.name === null ? [] : [branding.name]),
    ],
  });
  const pdf = { filename: fileNameOf(figures), contentType: "application/pdf" };
  return { ...words, attachments: [{ ...pdf, content: Buffer.from(bytes) }] };
}

/** Of those whom the sender reviewed, the ones who still lack it and still receive reports. */
async function stillOwed(trx: Transaction, account: string, mail: ReportMail): Promise<string[]> {
  const { accounts } = await reachableAccounts(trx, [account]);
  const contacts = accounts.length > 0 ? await reportContacts(trx, account) : [];
  const settled = [...mail.accepted, ...mail.refused];
  return mail.to.filter((address) => contacts.includes(address) && !settled.includes(address));
}

async function record(
  trx: Transaction,
  id: string,
  result: SendResult,
  now: number,
): Promise<ReportRow | undefined> {
  const [row] = await reportsById(trx, [id]);
  const before = row && toReport(row).mail;
  if (!row || !before) return undefined;
  if (result.mayHaveArrived)
    return markUnknown(trx, row, `${result.detail} It had the whole mail by then.`);

  const mail: ReportMail = {
    ...before,
    accepted: [...before.accepted, ...result.accepted],
    refused: [...before.refused, ...result.refused],
    detail: result.detail,
  };
  const isOwed = (await stillOwed(trx, row.account, mail)).length > 0;
  const reachedAny = mail.to.some((address) => mail.accepted.includes(address));
  const ending: Delivery = reachedAny && mail.refused.length === 0 ? "sent" : "refused";
  const attempts = row.attempts + 1;
  const dueAt = now + (result.isOutage ? backoff(attempts) : backoff(attempts, MAX_WAIT));
  if (result.isOutage) await postponeMail(trx, dueAt);
  return updateReport(trx, row, {
    delivery: isOwed ? "queued" : ending,
    mail: JSON.stringify(mail),
    attempts,
    dueAt,
    sentAt: result.accepted.length > 0 ? now : row.sentAt,
  });
}

function audit(services: Services, row: ReportRow): Promise<void> {
  const report = toReport(row);
  const { account, id, delivery, mail } = report;
  const outcome = delivery === "refused" ? "failed" : "succeeded";
  return audited(
    services,
    { event: "report.mailed", actor: clockActor, via: "timer", account, target: id },
    (note) =>
      note({
        outcome: delivery === "unknown" ? delivery : outcome,
        details: { name: periodLabel(report), ...mail },
      }),
  );
}

/** Undefined if the report was deleted while its PDF was being made. */
async function attempt(
  services: Services,
  job: Job,
  { id, mailId, attempts }: ReportRow,
  mail: Mail,
): Promise<SendResult | undefined> {
  const { mailer } = services;
  if (!mailer) return { ...nothingSent(NO_MAIL_SERVER), isOutage: true };
  const addresses = await job.write(REPORTS_LOCK, async (trx) => {
    const [row] = await reportsById(trx, [id]);
    const stored = row && toReport(row).mail;
    if (!row || !stored) return undefined;
    const recipients = await stillOwed(trx, row.account, stored);
    if (recipients.length > 0) await updateReport(trx, row, { delivery: "sending" });
    return { to: recipients, recipients };
  });
  if (!addresses) return undefined;
  if (addresses.recipients.length === 0) return nothingSent(NOBODY_LEFT);
  return mailer.send(mail, { ...addresses, id: mailId ?? id, earlierAttempts: attempts });
}

async function deliver(services: Services, job: Job, row: ReportRow): Promise<void> {
  let mail: Mail | SendResult;
  try {
    mail = await mailOf(services, job, await readyContent(services.db, row));
  } catch (error) {
    if (job.signal.aborted) throw error;
    // One PDF that fails must not hold up the other reports.
    services.log.error({ err: error, report: row.id }, "A report's PDF could not be made");
    const cause = isProblem(error) ? error.message : "Parapet's log has the cause.";
    mail = nothingSent(`Its PDF could not be made. ${cause}`);
  }
  const result = "subject" in mail ? await attempt(services, job, row, mail) : mail;
  if (!result) return;
  const after = await job.write(REPORTS_LOCK, (trx) => record(trx, row.id, result, services.now()));
  if (after && (after.delivery !== "queued" || result.accepted.length > 0))
    await audit(services, after);
}

export function reportMailingJob(services: Services): JobKind {
  const { db, now } = services;
  return {
    name: mailingKey.kind,
    parallel: 1,
    async run(job) {
      // Only this job sends, so whatever is `sending` when it begins was abandoned.
      const abandoned = await job.write(REPORTS_LOCK, async (trx) => {
        const marked: ReportRow[] = [];
        for (const row of await reportsInMail(trx, "all"))
          if (row.delivery === "sending") marked.push(await markUnknown(trx, row, INTERRUPTED));
        return marked;
      });
      for (const row of abandoned) await audit(services, row);

      while (!job.signal.aborted) {
        await job.beforeBatch();
        const row = await nextToMail(db);
        if (!row) return null;
        if (!isDue(row.dueAt, now())) return row.dueAt;
        await deliver(services, job, row);
      }
      return now();
    },
  };
}
