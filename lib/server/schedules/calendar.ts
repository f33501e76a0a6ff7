// Cron is evaluated on the wall clock, where every day has each time once, and only then placed in the zone.
import { tzOffset } from "@date-fns/tz";
import { Cron } from "croner";
import { invalid } from "@/lib/model/problem";
import type { ScheduleSettings } from "@/lib/model/schedules/schedule";
import { DAY, HOUR, MINUTE, parseTime, toIso } from "@/lib/model/time/time";
import { timeZoneError } from "@/lib/model/time/time-zone";

export type Calendar = Pick<ScheduleSettings, "at" | "cron" | "timeZone">;

const offsetAt = (timeZone: string, instant: number): number =>
  tzOffset(timeZone, new Date(instant)) * MINUTE;

/**
 * When the clocks go back, a repeated time means its first occurrence. When they go forward, a
 * skipped time moves later by the size of the jump.
 */
function instantOf(wallTime: number, timeZone: string): number {
  const [byOldOffset = 0, byNewOffset = 0] = [-DAY, DAY].map(
    (side) => wallTime - offsetAt(timeZone, wallTime + side),
  );
  const shows = (instant: number): boolean => instant + offsetAt(timeZone, instant) === wallTime;
  return !shows(byOldOffset) && shows(byNewOffset) ? byNewOffset : byOldOffset;
}

/** Every run later than an instant, in order. */
export function* runsAfter({ at, cron, timeZone }: Calendar, after: number): Generator<number> {
  if (cron === null) {
    if (at !== null && Date.parse(at) > after) yield Date.parse(at);
    return;
  }
  const pattern = new Cron(cron, { utcOffset: 0 });
  // Start a little earlier, since a skipped time runs after some later wall-clock times.
  let wall = pattern.nextRun(new Date(after + offsetAt(timeZone, after) - 3 * HOUR));
  for (let latest = after; wall !== null; wall = pattern.nextRun(wall)) {
    const instant = instantOf(wall.getTime(), timeZone);
    if (instant > latest) yield (latest = instant);
  }
}

export function nextRuns(calendar: Calendar, after: number, count: number = 5): number[] {
  const runs: number[] = [];
  for (const run of runsAfter(calendar, after)) if (runs.push(run) === count) break;
  return runs;
}

function checkCron(calendar: Calendar & { cron: string }, now: number): void {
  const [minute = "", ...others] = calendar.cron.split(/\s+/);
  if (others.length !== 4)
    throw invalid("cron", "must have five fields: minute, hour, day, month and weekday");
  let runs: number[];
  try {
    runs = nextRuns(calendar, now, 1);
  } catch {
    throw invalid("cron", "has a field that cannot be read, or is out of its range");
  }
  if (!/^\d+$/.test(minute)) throw invalid("cron", "runs more often than hourly. Give one minute");
  if (runs.length === 0) throw invalid("cron", "names a day that never comes");
}

/** Checks a calendar as a person gives it, and returns it with `at` in UTC. */
export function checkedCalendar(
  {
    at = null,
    cron = null,
    timeZone,
  }: { at?: string | null | undefined; cron?: string | null | undefined; timeZone: string },
  now: number,
): Calendar {
  const zoneError = timeZoneError(timeZone);
  if (zoneError) throw invalid("timeZone", zoneError);
  if (cron !== null) {
    if (at !== null) throw invalid("at", "cannot be given together with cron");
    checkCron({ at, cron, timeZone }, now);
    return { at, cron, timeZone };
  }
  if (at === null) throw invalid("cron", "is required, or else at");
  const written = parseTime(at);
  if (written === null || at.length < 16)
    throw invalid("at", "must be a day and a time, such as 2026-03-01T22:00");
  const instant = /(Z|UTC|[+-]\d\d:?\d\d)$/i.test(at.trim())
    ? written
    : instantOf(written, timeZone);
  if (instant <= now) throw invalid("at", "is in the past");
  return { at: toIso(instant), cron, timeZone };
}
