// Asking for a report only stores that it is wanted. One job makes them, one at a time.
import { randomUUID } from "node:crypto";
import type { PeriodInput } from "@/lib/api/reports/reports";
import { readProfiles } from "@/lib/db/accounts/profiles";
import { keyOf } from "@/lib/db/engine/columns";
import { inTransaction, isOutage, type Transaction } from "@/lib/db/engine/database";
import { scheduleJob } from "@/lib/db/jobs/jobs";
import { readBranding } from "@/lib/db/reports/branding";
import {
  insertReports,
  nextToMake,
  REPORTS_LOCK,
  reportsById,
  reportsForPeriod,
  saveContent,
  toReport,
  updateReport,
  type ReportContent,
  type ReportRow,
} from "@/lib/db/reports/reports";
import type { RecordKey } from "@/lib/model/lists/list";
import { soleAccount, type AccountScope } from "@/lib/model/people/people";
import { invalid, isProblem, problem } from "@/lib/model/problem";
import {
  lastWholeMonth,
  monthInWords,
  type CustomerReport,
} from "@/lib/model/reports/customer-report";
import { periodOf, type Period } from "@/lib/model/reports/period";
import { searchText } from "@/lib/model/search/fold";
import { reachableAccounts, scopeOf } from "@/lib/server/core/accounts/accounts";
import type { ActorContext, Context } from "@/lib/server/core/context";
import type { Job, JobKind } from "@/lib/server/core/jobs/job";
import type { Services } from "@/lib/server/core/services";
import { figuresOf } from "./figures";
import { reportPdf } from "./pdf";
import { findReport } from "./reads";
import { isInFirstSync } from "./sources";

const makingKey = { kind: "reports.make", subject: "all" };

/** All background rendering has one person's share of the worker threads. */
export const inBackground = { actor: { id: "reports" } };

interface Request {
  scope: AccountScope;
  periodIn: (timeZone: string) => Period;
  idempotencyKey?: string | undefined;
  /** Whether a report that is there already will do. */
  suffices: (row: ReportRow) => boolean;
}

interface Requested {
  rows: ReportRow[];
  started: number;
  existing: number;
}

function restart(
  trx: Transaction,
  row: ReportRow,
  change: Partial<ReportRow> = {},
): Promise<ReportRow> {
  return updateReport(trx, row, { ...change, state: "making", failure: null });
}

const unmade = {
  status: "making",
  state: "making",
  failure: null,
  madeAt: null,
  inFirstSync: 0,
  incidentCount: 0,
  caseCount: 0,
  missingCharacters: "[]",
  delivery: "unsent",
  mail: null,
  mailId: null,
  attempts: 0,
  dueAt: 0,
  sentAt: null,
} as const;

/** One that was made during the first sync, and not sent, no longer counts once that has ended. */
async function stillCounting(services: Services, rows: ReportRow[]): Promise<ReportRow[]> {
  const early = rows.filter(({ inFirstSync, delivery }) => inFirstSync && delivery === "unsent");
  if (!early[0] || (await isInFirstSync(services, early[0].account))) return rows;
  return rows.filter((row) => !early.includes(row));
}

function request(
  context: ActorContext,
  { scope, periodIn, idempotencyKey = randomUUID(), suffices }: Request,
): Promise<Requested> {
  const { db, actor, now } = context;
  return inTransaction(db, REPORTS_LOCK, async (trx) => {
    const { accounts } = await reachableAccounts(trx, scope);
    const profileOf = await readProfiles(trx, scope);
    const batch = { batch: `${actor.email} ${idempotencyKey}`, batchSize: accounts.length };
    const requester = { requestedBy: actor.email, requestedAt: now() };
    const kept: ReportRow[] = [];
    const added: ReportRow[] = [];
    for (const { id: account, name } of accounts) {
      const { timeZone } = profileOf(account);
      const { from, to, month } = periodIn(timeZone);
      const period = { account, month: month ?? "", startsAt: from, endsAt: to, timeZone };
      const words = searchText([name, month, month && monthInWords(month)]);
      const asked = { ...period, ...batch, ...requester, nameKey: keyOf(name), searchText: words };
      const earlier = await reportsForPeriod(trx, period);
      const same =
        earlier.find((row) => row.batch === batch.batch) ??
        (await stillCounting({ ...context, db: trx }, earlier)).find(suffices);
      const failed = earlier.find(({ state }) => state === "failed");
      if (same) kept.push(same);
      else if (failed) kept.push(await restart(trx, failed, asked));
      else added.push({ id: randomUUID(), ...asked, ...unmade });
    }
    await insertReports(trx, added);
    await scheduleJob(trx, makingKey, now());
    const rows = [...kept, ...added];
    const started = rows.filter((row) => row.batch === batch.batch).length;
    return { rows, started, existing: rows.length - started };
  });
}

function periodsOf({ month, from, to }: PeriodInput, now: number): Request["periodIn"] {
  if (month !== undefined && from === undefined && to === undefined)
    return (timeZone) => periodOf({ month }, timeZone, now);
  if (month === undefined && from !== undefined && to !== undefined)
    return (timeZone) => periodOf({ from, to }, timeZone, now);
  if (month !== undefined || (from ?? to) === undefined)
    throw invalid("month", "give either this, or from and to");
  throw invalid(from === undefined ? "from" : "to", "is required");
}

/** One that was made while its period was under way no longer counts once that has ended. */
function isCurrent(now: number): Request["suffices"] {
  return ({ state, madeAt, endsAt }) =>
    state === "making" || (madeAt !== null && (madeAt >= endsAt || now < endsAt));
}

/** Makes another beside any that is ready, since the figures may have changed. */
export async function requestReport(
  context: Context,
  account: string,
  period: PeriodInput,
  idempotencyKey?: string,
): Promise<CustomerReport> {
  const { rows } = await request(context, {
    scope: [account],
    periodIn: periodsOf(period, context.now()),
    idempotencyKey,
    suffices: ({ state }) => state === "making",
  });
  const [row] = rows;
  if (!row) throw problem(409, "The account has just been switched off.");
  await context.note({ target: row.id, details: period });
  return toReport(row);
}

export async function requestReports(
  context: Context,
  { accounts, ...period }: PeriodInput & { accounts: AccountScope },
  idempotencyKey?: string,
): Promise<{ items: RecordKey[]; started: number; existing: number }> {
  const scope = await scopeOf(context, accounts);
  const { rows, ...counts } = await request(context, {
    scope,
    periodIn: periodsOf(period, context.now()),
    idempotencyKey,
    suffices: isCurrent(context.now()),
  });
  const details = { ...period, ...counts, accounts: scope };
  await context.note({ account: soleAccount(scope), details });
  return { items: rows.map(({ account, id }) => ({ account, id })), ...counts };
}

/** For a schedule: each account's last whole month, in its own zone. */
export function requestLastMonth(owner: ActorContext): Promise<Requested> {
  const now = owner.now();
  return request(owner, {
    scope: owner.actor.scope,
    periodIn: (timeZone) => periodOf({ month: lastWholeMonth(now, timeZone) }, timeZone, now),
    suffices: isCurrent(now),
  });
}

export function retryMaking(context: Context, key: RecordKey): Promise<CustomerReport> {
  return inTransaction(context.db, REPORTS_LOCK, async (trx) => {
    const row = await findReport(trx, key);
    // Whoever else tried again first has done what this person wants.
    if (row.state !== "failed") return toReport(row);
    await scheduleJob(trx, makingKey, context.now());
    return toReport(await restart(trx, row));
  });
}

type Made =
  | { content: ReportContent; missingCharacters: string[]; inFirstSync: boolean }
  | { failure: string };

/** The PDF is made here too, so that what is wrong with it is known before anybody sends it. */
async function make(services: Services, job: Job, row: ReportRow): Promise<Made> {
  const { db, log } = services;
  try {
    const { accounts } = await reachableAccounts(db, [row.account]);
    if (accounts.length === 0) return { failure: "Its account was switched off or removed." };
    const period = { from: row.startsAt, to: row.endsAt, month: row.month || null };
    const inFirstSync = await isInFirstSync(services, row.account);
    const figures = await figuresOf(services, row.account, period);
    const branding = await readBranding(db);
    const caller = { ...inBackground, signal: job.signal };
    const { missingCharacters } = await reportPdf(services, caller, figures, branding);
    return { content: { figures, branding }, missingCharacters, inFirstSync };
  } catch (error) {
    if (job.signal.aborted || isOutage(error)) throw error;
    if (isProblem(error)) return { failure: error.message };
    log.error({ err: error, report: row.id }, "A report could not be made");
    return { failure: `Parapet failed. Its log has the cause, under the reference ${row.id}.` };
  }
}

async function store(trx: Transaction, id: string, made: Made): Promise<void> {
  const [row] = await reportsById(trx, [id]);
  if (row?.state !== "making") return;
  if ("failure" in made) {
    await updateReport(trx, row, { state: "failed", ...made });
    return;
  }
  const { madeAt, incidents, caseCount } = made.content.figures;
  await saveContent(trx, id, made.content);
  await updateReport(trx, row, {
    state: "ready",
    madeAt: Date.parse(madeAt),
    inFirstSync: made.inFirstSync ? 1 : 0,
    incidentCount: incidents.total,
    caseCount,
    missingCharacters: JSON.stringify(made.missingCharacters),
  });
}

export function reportMakingJob(services: Services): JobKind {
  return {
    name: makingKey.kind,
    parallel: 1,
    async run(job) {
      let tookMs = 0;
      while (!job.signal.aborted) {
        await job.beforeBatch(tookMs);
        const row = await nextToMake(services.db);
        if (!row) return null;
        const began = performance.now();
        const made = await make(services, job, row);
        tookMs = performance.now() - began;
        await job.write(REPORTS_LOCK, (trx) => store(trx, row.id, made));
      }
      return services.now();
    },
  };
}
