import { fromJson, insertedValues } from "@/lib/db/engine/columns";
import type { Db } from "@/lib/db/engine/database";
import type { Tables } from "@/lib/db/tables";
import { accountScope, type AccountScope } from "@/lib/model/people/people";
import {
  scheduleSettings,
  type ScheduleRun,
  type ScheduleSettings,
} from "@/lib/model/schedules/schedule";
import { counted } from "@/lib/model/text/words";
import { toIso } from "@/lib/model/time/time";

const RUNS_SHOWN = 20;

export interface StoredSchedule {
  id: string;
  owner: string;
  /** The accounts that it can access, at most. */
  scope: AccountScope;
  settings: ScheduleSettings;
  /** Null once it is paused, or has no run left. */
  nextAt: number | null;
}

export async function storedSchedules(db: Db, id?: string): Promise<StoredSchedule[]> {
  const all = db.selectFrom("schedules").selectAll();
  const rows = await (id === undefined ? all : all.where("id", "=", id)).execute();
  return rows.map((row) => ({
    ...row,
    scope: fromJson(accountScope, row.scope),
    settings: fromJson(scheduleSettings, row.settings),
  }));
}

export async function scheduleThatStarted(
  db: Db,
  operationId: string,
): Promise<StoredSchedule | undefined> {
  const runs = db.selectFrom("scheduleRuns").select("scheduleId");
  const run = await runs.where("operationId", "=", operationId).executeTakeFirst();
  return run && (await storedSchedules(db, run.scheduleId))[0];
}

export async function saveSchedule(db: Db, schedule: StoredSchedule): Promise<void> {
  const row = {
    ...schedule,
    scope: JSON.stringify(schedule.scope),
    settings: JSON.stringify(schedule.settings),
  };
  await db
    .insertInto("schedules")
    .values(row)
    .onConflict((conflict) => conflict.column("id").doUpdateSet(insertedValues(row)))
    .execute();
}

export async function removeSchedule(db: Db, id: string): Promise<void> {
  await db.deleteFrom("schedules").where("id", "=", id).execute();
}

export async function hasRun(db: Db, scheduleId: string, id: string): Promise<boolean> {
  const row = await db
    .selectFrom("scheduleRuns")
    .select("id")
    .where((where) => where.and({ scheduleId, id }))
    .executeTakeFirst();
  return row !== undefined;
}

export async function insertRun(db: Db, run: Tables["scheduleRuns"]): Promise<void> {
  await db.insertInto("scheduleRuns").values(run).execute();
}

const shortfalls = {
  failed: "failed",
  unknown: "may not have been sent",
  cancelled: "was cancelled",
} as const;

/** A run that started has still failed if its operation reached no device. */
export async function latestRuns(db: Db, scheduleId: string): Promise<ScheduleRun[]> {
  const runs = await db
    .selectFrom("scheduleRuns")
    .selectAll()
    .where("scheduleId", "=", scheduleId)
    .orderBy("dueAt", "desc")
    .limit(RUNS_SHOWN)
    .execute();
  const tallies = await db
    .selectFrom("operationTargets")
    .select(({ fn }) => [
      "operationId",
      "account",
      "taskId",
      "outcome",
      fn.countAll<number>().as("count"),
      fn.max("detail").as("detail"),
    ])
    .where("operationId", "in", ["", ...runs.flatMap(({ operationId }) => operationId ?? [])])
    .groupBy(["operationId", "account", "taskId", "outcome"])
    .execute();

  return runs.map(({ scheduleId, dueAt, ...run }) => {
    const own = tallies.filter(({ operationId }) => operationId === run.operationId);
    const failures = own.flatMap(({ outcome, count, detail }) =>
      outcome === "failed" || outcome === "unknown" || outcome === "cancelled"
        ? `The scan of ${counted(count, "device")} ${shortfalls[outcome]}. ${detail ?? ""}`.trim()
        : [],
    );
    const tasks = new Map(
      own.flatMap(({ account, taskId }) =>
        taskId === null ? [] : [[account, { account, id: taskId }] as const],
      ),
    );
    return {
      ...run,
      dueAt: toIso(dueAt),
      outcome: own.length > 0 && failures.length === own.length ? "failed" : run.outcome,
      detail: [run.detail ?? [], failures].flat().join(" ") || null,
      tasks: [...tasks.values()],
    };
  });
}
