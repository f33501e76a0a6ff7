import { inTransaction, type Transacting, type Transaction } from "@/lib/db/engine/database";
import {
  hasRun,
  insertRun,
  saveSchedule,
  storedSchedules,
  type StoredSchedule,
} from "@/lib/db/schedules/schedules";
import type { Tables } from "@/lib/db/tables";
import { limits } from "@/lib/model/limits";
import { actorLabel, clockActor } from "@/lib/model/people/actor";
import { soleAccount } from "@/lib/model/people/people";
import { isProblem } from "@/lib/model/problem";
import { lastWholeMonth, monthInWords } from "@/lib/model/reports/customer-report";
import type { ScanSchedule, ScheduleSettings } from "@/lib/model/schedules/schedule";
import { counted, formatCount, sentences } from "@/lib/model/text/words";
import { ageOf, MINUTE, SECOND, toIso } from "@/lib/model/time/time";
import { audited } from "@/lib/server/core/audit/audited";
import { actorOf, type ActorContext } from "@/lib/server/core/context";
import type { Job, JobKind } from "@/lib/server/core/jobs/job";
import { startOperation } from "@/lib/server/core/operations/request";
import { OPERATIONS_LOCK } from "@/lib/server/core/operations/worker";
import type { Services } from "@/lib/server/core/services";
import { labelledDevices } from "@/lib/server/devices/plans";
import { requestLastMonth } from "@/lib/server/reports/making";
import { nextRuns, runsAfter } from "./calendar";
import { asOwner, awaitsSync, presentTargets } from "./targets";

export const SCHEDULE_JOB = "schedule";

/** After this a run goes ahead on the devices that are known, and says what may be missing. */
const WAITS_FOR_SYNC = 2 * MINUTE;
const LOOK_AGAIN = 5 * SECOND;

/** For each schedule that is waiting for the sync: for which run, and since when. */
type Waits = Map<string, { dueAt: number; since: number }>;

type Result = Pick<Tables["scheduleRuns"], "outcome" | "detail" | "operationId">;

const without = (outcome: Result["outcome"], detail: string): Result => ({
  outcome,
  detail,
  operationId: null,
});

async function startScan(
  owner: Transacting<ActorContext>,
  settings: ScanSchedule,
): Promise<Result> {
  const { targets, notRead } = await presentTargets(owner, settings);
  const detail = notRead.join(" ") || null;
  // An empty response from an incomplete mirror is not "nothing matches".
  if (targets.length === 0)
    return detail
      ? without("failed", detail)
      : without("matchedNothing", "No device matched its search.");
  if (targets.length > limits.operationTargets) {
    return without(
      "failed",
      `It matched ${counted(targets.length, "device")}, past the limit of ${formatCount(limits.operationTargets)}.`,
    );
  }
  // So that scans do not pile up on a device that is offline.
  const [notAfter = null] = nextRuns(settings, owner.now(), 1);
  const spec = {
    kind: "scan",
    options: { ...settings.options, notAfter: toIso(notAfter) },
  } as const;
  const plan = {
    spec,
    targets: await labelledDevices(owner, targets),
    reason: actorLabel(actorOf(owner)),
  };
  return {
    outcome: "started",
    detail,
    operationId: await startOperation(owner.db, owner, plan, {}),
  };
}

async function startReports(owner: ActorContext, { timeZone }: ScheduleSettings): Promise<Result> {
  const { rows, started, existing } = await requestLastMonth(owner);
  if (rows.length === 0) return without("failed", "Its owner reaches none of its accounts.");
  const expected = lastWholeMonth(owner.now(), timeZone);
  const behind = rows.filter(({ month }) => month < expected).length;
  const detail = sentences(
    `Started ${counted(started, "report")}.`,
    existing > 0 && `${counted(existing, "account")} had one already.`,
    behind > 0 &&
      `${monthInWords(expected)} had not ended yet for ${counted(behind, "account")}. Choose a later time.`,
  );
  return without("started", detail);
}

/** Needs no upstream, so the run, what it starts and the schedule's next time are one transaction. */
async function startRun(
  services: Transacting<Services>,
  schedule: StoredSchedule,
): Promise<Result> {
  const { settings } = schedule;
  try {
    const owner = { ...(await asOwner(services, schedule)), db: services.db };
    return await (settings.kind === "scan"
      ? startScan(owner, settings)
      : startReports(owner, settings));
  } catch (error) {
    if (isProblem(error)) return without("failed", error.message);
    throw error;
  }
}

/** `runId` makes a repeated request run once. */
export function runAtOnce(
  services: Services,
  find: (trx: Transaction) => Promise<StoredSchedule>,
  by: string,
  runId: string,
): Promise<void> {
  return inTransaction(services.db, OPERATIONS_LOCK, async (trx) => {
    const schedule = await find(trx);
    if (await hasRun(trx, schedule.id, runId)) return;
    const result = await startRun({ ...services, db: trx }, schedule);
    await insertRun(trx, {
      scheduleId: schedule.id,
      id: runId,
      dueAt: services.now(),
      by,
      ...result,
    });
  });
}

/** Of all the runs that are due, only the latest may still start. Its wait for the sync does not make it late. */
async function runWhatIsDue(
  services: Transacting<Services>,
  id: string,
  readyAt: number,
): Promise<Result | undefined> {
  const { db, now } = services;
  const [schedule] = await storedSchedules(db, id);
  const at = now();
  if (!schedule || schedule.nextAt === null || schedule.nextAt > at) return undefined;

  const due = [schedule.nextAt];
  let nextAt: number | null = null;
  for (const run of runsAfter(schedule.settings, schedule.nextAt)) {
    if (run > at) {
      nextAt = run;
      break;
    }
    due.push(run);
  }
  const record = (dueAt: number, result: Result): Promise<void> =>
    insertRun(db, { scheduleId: id, id: toIso(dueAt), dueAt, by: null, ...result });

  const latest = due.at(-1) ?? at;
  const catchesUp = readyAt - latest <= schedule.settings.catchUpMinutes * MINUTE;
  const missed = catchesUp ? due.slice(0, -1) : due;
  let result = without(
    "missed",
    `Parapet was not running in time for ${counted(missed.length, "run")}.`,
  );
  if (missed.length > 0) await record(missed.at(-1) ?? at, result);
  if (catchesUp) await record(latest, (result = await startRun(services, schedule)));
  await saveSchedule(db, { ...schedule, nextAt });
  return result;
}

async function keepCalendar(services: Services, job: Job, waits: Waits): Promise<number | null> {
  const nextAt = async (): Promise<number | null> =>
    (await storedSchedules(services.db, job.subject))[0]?.nextAt ?? null;
  const [schedule] = await storedSchedules(services.db, job.subject);
  const wait = waits.get(job.subject);
  waits.delete(job.subject);
  const now = services.now();
  if (schedule && schedule.nextAt !== null && schedule.nextAt <= now) {
    const since = wait?.dueAt === schedule.nextAt ? wait.since : now;
    const waited = ageOf(since, now);
    if (waited < WAITS_FOR_SYNC && (await awaitsSync(services, schedule))) {
      waits.set(job.subject, { dueAt: schedule.nextAt, since });
      return now + Math.min(waited, LOOK_AGAIN);
    }
    const readyAt = Math.max(since, now - WAITS_FOR_SYNC - LOOK_AGAIN);
    const account = soleAccount(schedule.scope) ?? undefined;
    await audited(
      services,
      { event: "schedule.ran", actor: clockActor, via: "timer", account, target: schedule.id },
      async (note) => {
        const result = await job.write(OPERATIONS_LOCK, (trx) =>
          runWhatIsDue({ ...services, db: trx }, job.subject, readyAt),
        );
        const hasFailed = result?.outcome === "failed" || result?.outcome === "missed";
        await note({
          outcome: hasFailed ? "failed" : "succeeded",
          details: { name: schedule.settings.name, accounts: schedule.scope, ...result },
        });
      },
    );
  }
  return nextAt();
}

export function scheduleRunJob(services: Services): JobKind {
  const waits: Waits = new Map();
  return { name: SCHEDULE_JOB, parallel: 8, run: (job) => keepCalendar(services, job, waits) };
}
