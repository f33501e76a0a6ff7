// What a person does with a report that has been made: review it, send it or delete it.
import { randomUUID } from "node:crypto";
import { readProfile } from "@/lib/db/accounts/profiles";
import { inTransaction, type Db, type Transaction } from "@/lib/db/engine/database";
import { scheduleJob } from "@/lib/db/jobs/jobs";
import {
  contentOf,
  removeReport,
  REPORTS_LOCK,
  reportsById,
  toReport,
  updateReport,
  type ReportRow,
} from "@/lib/db/reports/reports";
import { keyOf, type RecordKey } from "@/lib/model/lists/list";
import { mailAddress, NO_MAIL_SERVER } from "@/lib/model/notifications/mail";
import { soleAccount } from "@/lib/model/people/people";
import { problem } from "@/lib/model/problem";
import {
  isDeletable,
  periodLabel,
  type CustomerReport,
  type ReportDetail,
  type ReportMail,
  type SendReview,
} from "@/lib/model/reports/customer-report";
import { counted, present } from "@/lib/model/text/words";
import { idsByAccount } from "@/lib/server/core/accounts/accounts";
import type { Context } from "@/lib/server/core/context";
import { doubtsAbout, MAY_HAVE_ARRIVED, OTHER_SENT } from "./doubts";
import { findReport, NO_SUCH_REPORT, whyNotReady } from "./reads";

export const mailingKey = { kind: "reports.mail", subject: "all" };

const CHANGED = "Its recipients have changed since you reviewed it. Review it again.";

export async function reportContacts(db: Db, account: string): Promise<string[]> {
  const { contacts } = await readProfile(db, account);
  const emails = contacts.flatMap(({ email, receivesReports }) =>
    receivesReports && email !== null ? email.toLowerCase() : [],
  );
  return [...new Set(emails)];
}

function refusalOf(
  report: CustomerReport,
  recipients: string[],
  hasMailer: boolean,
): string | null {
  const { state, delivery, mail } = report;
  if (state !== "ready") return whyNotReady(report);
  if (delivery === "sent") return `It has been sent already, by ${mail?.by}.`;
  if (delivery === "queued" || delivery === "sending")
    return `It is being sent already, by ${mail?.by}.`;
  if (!hasMailer) return NO_MAIL_SERVER;
  if (recipients.length === 0) {
    return mail?.accepted.length
      ? "Every contact who receives reports has it."
      : "The account has no contact who receives reports. An admin can add one in its settings.";
  }
  const unusable = recipients.find((address) => !mailAddress.safeParse(address).success);
  return unusable ? `Parapet cannot send mail to ${unusable}. An admin can correct it.` : null;
}

async function reviewOf(
  context: Context,
  row: ReportRow,
  { isAlone }: { isAlone: boolean },
): Promise<SendReview> {
  const { db, mailer } = context;
  const report = toReport(row);
  const { mail, missingCharacters: missing } = report;
  const contacts = await reportContacts(db, row.account);
  const recipients = contacts.filter((address) => !mail?.accepted.includes(address));
  const { doubts, isRepeat } = await doubtsAbout(context, row);
  const doubted = !isAlone && doubts[0] ? `${doubts[0]} Open this one to send it anyway.` : null;
  const warnings = present(
    ...(isAlone ? doubts : []),
    row.inFirstSync === 1 &&
      "It was made before the account's first sync had ended, so make it again.",
    row.madeAt !== null && row.madeAt < row.endsAt && "It was made before its period ended.",
    missing.length > 0 &&
      `No font has ${counted(missing.length, "character")} of its text, such as ${missing[0]}.`,
  );
  return {
    recipients,
    refusal: refusalOf(report, recipients, mailer !== null) ?? doubted,
    warnings,
    isRepeat,
  };
}

export async function oneReport(context: Context, key: RecordKey): Promise<ReportDetail> {
  const row = await findReport(context.db, key);
  const content = row.state === "ready" ? await contentOf(context.db, row.id) : undefined;
  const review = await reviewOf(context, row, { isAlone: true });
  return { ...toReport(row), figures: content?.figures ?? null, review };
}

/** By key. Throws if one of the accounts may not be reached. */
async function rowsOf(context: Context, keys: RecordKey[]): Promise<Map<string, ReportRow>> {
  const ids = [...(await idsByAccount(context, keys)).values()].flat();
  const wanted = new Set(keys.map(keyOf));
  const rows = await reportsById(context.db, ids);
  return new Map(rows.flatMap((row) => (wanted.has(keyOf(row)) ? [[keyOf(row), row]] : [])));
}

export async function reviewSeveral(
  context: Context,
  keys: RecordKey[],
): Promise<(CustomerReport & { review: SendReview })[]> {
  const rows = [...(await rowsOf(context, keys)).values()];
  const items = [];
  for (const row of rows.sort((a, b) => a.nameKey.localeCompare(b.nameKey)))
    items.push({ ...toReport(row), review: await reviewOf(context, row, { isAlone: false }) });
  return items;
}

function refusalFor({ refusal, recipients }: SendReview, reviewed = recipients): string | null {
  const seen = new Set(reviewed.map((address) => address.toLowerCase()));
  const isSame = seen.size === recipients.length && recipients.every((one) => seen.has(one));
  return refusal ?? (isSame ? null : CHANGED);
}

async function enqueue(
  trx: Transaction,
  { actor, now }: Context,
  row: ReportRow,
  to: string[],
): Promise<ReportRow> {
  const { accepted = [], mayHaveArrived = false } = toReport(row).mail ?? {};
  const mail: ReportMail = {
    by: actor.email,
    to,
    accepted,
    refused: [],
    mayHaveArrived,
    detail: null,
  };
  await scheduleJob(trx, mailingKey, now());
  return updateReport(trx, row, {
    delivery: "queued",
    mail: JSON.stringify(mail),
    mailId: randomUUID(),
    attempts: 0,
    dueAt: now(),
  });
}

interface Confirmation {
  recipients?: string[] | undefined;
  again?: boolean | undefined;
}

export async function sendOne(
  context: Context,
  key: RecordKey,
  { recipients, again }: Confirmation,
): Promise<CustomerReport> {
  const report = await inTransaction(context.db, REPORTS_LOCK, async (trx) => {
    const row = await findReport(trx, key);
    const review = await reviewOf({ ...context, db: trx }, row, { isAlone: true });
    const refusal = refusalFor(review, recipients);
    if (refusal !== null) throw problem(409, refusal);
    if (row.delivery === "unknown" && !again)
      throw problem(409, `${MAY_HAVE_ARRIVED} Confirm that it is to be sent again.`, {
        field: "again",
      });
    if (review.isRepeat && again === false)
      throw problem(409, `${OTHER_SENT} Review this one again.`, { field: "again" });
    return toReport(await enqueue(trx, context, row, review.recipients));
  });
  await context.note({
    details: { name: periodLabel(report), to: report.mail?.to, again: again ?? false },
  });
  return report;
}

/** Each in a transaction of its own, so that a thousand hold up no other write. */
export async function sendSeveral(
  context: Context,
  reports: (RecordKey & Pick<Confirmation, "recipients">)[],
): Promise<{ queued: RecordKey[]; skipped: (RecordKey & { reason: string })[] }> {
  const accounts = [...(await idsByAccount(context, reports)).keys()];
  const queued: RecordKey[] = [];
  const skipped: (RecordKey & { reason: string })[] = [];
  for (const { account, id, recipients } of reports) {
    const reason = await inTransaction(context.db, REPORTS_LOCK, async (trx) => {
      const [row] = await reportsById(trx, [id]);
      if (row?.account !== account) return NO_SUCH_REPORT;
      const review = await reviewOf({ ...context, db: trx }, row, { isAlone: false });
      const refusal = refusalFor(review, recipients);
      if (refusal === null) await enqueue(trx, context, row, review.recipients);
      return refusal;
    });
    if (reason === null) queued.push({ account, id });
    else skipped.push({ account, id, reason });
  }
  const details = { accounts, queued: queued.length, skipped: skipped.length };
  await context.note({ account: soleAccount(accounts), details });
  return { queued, skipped };
}

/** Also stops a mail that is still waiting for the mail server. */
export async function dropReport(context: Context, key: RecordKey): Promise<CustomerReport> {
  const report = await inTransaction(context.db, REPORTS_LOCK, async (trx) => {
    const row = await findReport(trx, key);
    if (!isDeletable(toReport(row)))
      throw problem(409, "The customer has it, or may have it, so it stays on record.");
    await removeReport(trx, row);
    return toReport(row);
  });
  await context.note({ details: { name: periodLabel(report) } });
  return report;
}
