import { randomUUID } from "node:crypto";
import type { ScheduleInput } from "@/lib/api/schedules";
import { inTransaction, type Transaction } from "@/lib/db/engine/database";
import { scheduleJob } from "@/lib/db/jobs/jobs";
import { removeSchedule, saveSchedule, type StoredSchedule } from "@/lib/db/schedules/schedules";
import { deviceList } from "@/lib/model/devices/device-list";
import { soleAccount } from "@/lib/model/people/people";
import { invalid } from "@/lib/model/problem";
import type { ScanSchedule, Schedule, ScheduleSettings } from "@/lib/model/schedules/schedule";
import { scanSettings } from "@/lib/model/tasks/scan";
import { idsByAccount, narrowed, reachableAccounts } from "@/lib/server/core/accounts/accounts";
import type { Context } from "@/lib/server/core/context";
import { readSearch } from "@/lib/server/core/lists/read-search";
import { OPERATIONS_LOCK } from "@/lib/server/core/operations/worker";
import { checkedCalendar, nextRuns, type Calendar } from "./calendar";
import { find, oneSchedule, shown } from "./reads";
import { runAtOnce, SCHEDULE_JOB } from "./runs";

const DEFAULT_CATCH_UP_MINUTES = 240;

/** Checks everything but the calendar, and makes the person the owner. */
async function owned(
  context: Context,
  input: ScheduleInput,
  calendar: Calendar,
): Promise<Omit<StoredSchedule, "id" | "nextAt">> {
  const { db, actor } = context;
  const { name, account = null, q = null, targets = null } = input;
  const kind = input.kind ?? "scan";
  if (kind === "report") {
    const stray = (["q", "targets", "options"] as const).find(
      (field) => (input[field] ?? null) !== null,
    );
    if (stray) throw invalid(stray, "is only for a scan");
  } else if ((q === null) === (targets === null))
    throw invalid("targets", "give either these or q, a device search");
  if (account !== null) await reachableAccounts(db, actor.scope, account);
  const searched = narrowed(actor.scope, account ?? undefined);
  if (q !== null) await readSearch(context, deviceList, q, searched);
  const accounts = targets && [...(await idsByAccount(context, targets)).keys()];
  if (account !== null && accounts?.some((one) => one !== account))
    throw invalid("targets", "must all be in the schedule's account");

  const settings: ScheduleSettings = {
    name,
    account,
    ...(kind === "scan"
      ? { kind, q, targets, options: namedAfter(name, input.options) }
      : { kind, q: null, targets: null, options: null }),
    ...calendar,
    catchUpMinutes: input.catchUpMinutes ?? DEFAULT_CATCH_UP_MINUTES,
    paused: input.paused ?? false,
  };
  return {
    owner: actor.email,
    scope: accounts ?? searched,
    settings,
  };
}

/** Its tasks carry the schedule's name, unless they were given one. */
function namedAfter(name: string, options: ScheduleInput["options"]): ScanSchedule["options"] {
  const defaults = scanSettings.parse({});
  return {
    ...defaults,
    ...options,
    name: options && options.name !== defaults.name ? options.name : name,
  };
}

async function store(trx: Transaction, schedule: StoredSchedule): Promise<StoredSchedule> {
  await saveSchedule(trx, schedule);
  if (schedule.nextAt !== null)
    await scheduleJob(trx, { kind: SCHEDULE_JOB, subject: schedule.id }, schedule.nextAt);
  return schedule;
}

function firstRun(settings: ScheduleSettings, now: number): number | null {
  return settings.paused ? null : (nextRuns(settings, now, 1)[0] ?? null);
}

function noteSchedule(
  { note }: Context,
  { id, scope, settings: { targets, ...settings } }: StoredSchedule,
): Promise<void> {
  return note({
    target: id,
    account: soleAccount(scope),
    details: { ...settings, accounts: scope, targets: targets?.length },
  });
}

export async function createSchedule(context: Context, input: ScheduleInput): Promise<Schedule> {
  const { db, now } = context;
  const parts = await owned(context, input, checkedCalendar(input, now()));
  const stored = { ...parts, id: randomUUID(), nextAt: firstRun(parts.settings, now()) };
  await noteSchedule(context, stored);
  return shown(context, await inTransaction(db, OPERATIONS_LOCK, (trx) => store(trx, stored)));
}

/** Resuming does not run missed runs, and an edit that keeps the calendar does not lose a due run. */
export async function changeSchedule(
  context: Context,
  id: string,
  change: Partial<ScheduleInput>,
): Promise<Schedule> {
  const at = context.now();
  const stored = await inTransaction(context.db, OPERATIONS_LOCK, async (trx) => {
    const before = await find(context, trx, id);
    const old = before.settings;
    if ((change.kind ?? old.kind) !== old.kind) throw invalid("kind", "cannot be changed");
    const input = {
      ...old,
      // These fields come in exclusive pairs, so setting one clears the other.
      ...((change.at ?? change.cron) && { at: null, cron: null }),
      ...((typeof change.q === "string" || change.targets) && { q: null, targets: null }),
      ...change,
    };
    const sameCalendar =
      input.at === old.at && input.cron === old.cron && input.timeZone === old.timeZone;
    const calendar = sameCalendar
      ? { at: old.at, cron: old.cron, timeZone: old.timeZone }
      : checkedCalendar(input, at);
    const onlyPauses = Object.keys(change).every((name) => name === "paused");
    const parts = onlyPauses
      ? { ...before, settings: { ...old, paused: input.paused } }
      : await owned({ ...context, db: trx }, input, calendar);
    const nextAt =
      sameCalendar && input.paused === old.paused ? before.nextAt : firstRun(parts.settings, at);
    return store(trx, { ...parts, id, nextAt });
  });
  await noteSchedule(context, stored);
  return shown(context, stored);
}

export async function dropSchedule(context: Context, id: string): Promise<Schedule> {
  const stored = await find(context, context.db, id);
  const last = await shown(context, stored);
  await noteSchedule(context, stored);
  await inTransaction(context.db, OPERATIONS_LOCK, (trx) => removeSchedule(trx, id));
  return { ...last, nextRuns: [] };
}

export async function runScheduleNow(
  context: Context,
  id: string,
  idempotencyKey: string = randomUUID(),
): Promise<Schedule> {
  const { email } = context.actor;
  await noteSchedule(context, await find(context, context.db, id));
  await runAtOnce(context, (trx) => find(context, trx, id), email, `${email} ${idempotencyKey}`);
  return oneSchedule(context, id);
}
