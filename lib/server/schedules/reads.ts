import type { Db } from "@/lib/db/engine/database";
import { latestRuns, storedSchedules, type StoredSchedule } from "@/lib/db/schedules/schedules";
import { covers, canAccess } from "@/lib/model/people/people";
import { isProblem, problem } from "@/lib/model/problem";
import type { Schedule } from "@/lib/model/schedules/schedule";
import { toIso } from "@/lib/model/time/time";
import { narrowed } from "@/lib/server/core/accounts/accounts";
import type { Context } from "@/lib/server/core/context";
import { checkedCalendar, nextRuns } from "./calendar";
import { asOwner, presentTargets } from "./targets";

async function deviceCount(context: Context, stored: StoredSchedule): Promise<number | null> {
  if (stored.settings.kind !== "scan") return null;
  try {
    const { targets, notRead } = await presentTargets(
      await asOwner(context, stored),
      stored.settings,
    );
    return targets.length === 0 && notRead.length > 0 ? null : targets.length;
  } catch (error) {
    if (isProblem(error)) return null;
    throw error;
  }
}

export async function shown(context: Context, stored: StoredSchedule): Promise<Schedule> {
  const { id, owner, settings, nextAt } = stored;
  return {
    ...settings,
    id,
    owner,
    nextRuns: nextAt === null ? [] : nextRuns(settings, nextAt - 1).map((run) => toIso(run)),
    deviceCount: await deviceCount(context, stored),
    runs: await latestRuns(context.db, id),
  };
}

/** Like an operation, a schedule is visible only to people who can access all its accounts. */
export async function find({ actor }: Context, db: Db, id: string): Promise<StoredSchedule> {
  const [stored] = await storedSchedules(db, id);
  if (!stored || !covers(actor.scope, stored.scope))
    throw problem(404, "There is no such schedule.");
  return stored;
}

export async function oneSchedule(context: Context, id: string): Promise<Schedule> {
  return shown(context, await find(context, context.db, id));
}

export async function schedulesFor(
  context: Context,
  account: string | undefined,
): Promise<Schedule[]> {
  narrowed(context.actor.scope, account);
  const visible = (await storedSchedules(context.db))
    .filter(
      ({ scope }) =>
        covers(context.actor.scope, scope) && (account === undefined || canAccess(scope, account)),
    )
    .sort((a, b) => a.settings.name.localeCompare(b.settings.name));
  return Promise.all(visible.map((stored) => shown(context, stored)));
}

export function previewRuns(
  { now }: Context,
  {
    from = now(),
    ...calendar
  }: Parameters<typeof checkedCalendar>[0] & { from?: number | undefined },
): { nextRuns: string[] } {
  return { nextRuns: nextRuns(checkedCalendar(calendar, from), from).map((run) => toIso(run)) };
}
