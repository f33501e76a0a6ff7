// The time that a report covers, and its days in the account's zone. A day is written 2026-11-30.
import { tzOffset } from "@date-fns/tz";
import { invalid } from "@/lib/model/problem";
import { DAY, HOUR, MINUTE, parseTime, toIso } from "@/lib/model/time/time";

const MAX_DAYS = 366;
const FIRST_YEAR = 2000;

export interface Period {
  from: number;
  /** Exclusive. */
  to: number;
  /** As 2026-11, if it is a month. */
  month: string | null;
}

export function dayOf(time: number, timeZone: string): string {
  return toIso(time + tzOffset(timeZone, new Date(time)) * MINUTE).slice(0, 10);
}

export function addDays(day: string, count: number): string {
  return toIso(Date.parse(day) + count * DAY).slice(0, 10);
}

/** Its first instant, also where a change of the clocks skips midnight or repeats it. */
export function startOfDay(day: string, timeZone: string): number {
  const midnight = Date.parse(day);
  const candidates = [midnight - DAY, midnight, midnight + DAY].map(
    (near) => midnight - tzOffset(timeZone, new Date(near)) * MINUTE,
  );
  return Math.min(...candidates.filter((time) => dayOf(time, timeZone) >= day));
}

/** Both ends are included. */
export function daysFrom(first: string, last: string): string[] {
  const length = (Date.parse(last) - Date.parse(first)) / DAY + 1;
  return Array.from({ length }, (_, index) => addDays(first, index));
}

export function daysIn({ from, to }: Pick<Period, "from" | "to">, timeZone: string): string[] {
  return daysFrom(dayOf(from, timeZone), dayOf(to - 1, timeZone));
}

function monthPeriod(month: string, timeZone: string): Period {
  const first = `${month}-01`;
  const next = `${addDays(first, 31).slice(0, 7)}-01`;
  return { from: startOfDay(first, timeZone), to: startOfDay(next, timeZone), month };
}

/** The month before a month, or else as long a time before it. */
export function periodBefore({ from, to, month }: Period, timeZone: string): Period {
  if (month === null) return { from: from - (to - from), to: from, month };
  return monthPeriod(addDays(`${month}-01`, -1).slice(0, 7), timeZone);
}

function checkedTime(field: string, text: string, example: string, now: number): number {
  const time = parseTime(text);
  if (time === null) throw invalid(field, `must be written as ${example}.`);
  if (new Date(time).getUTCFullYear() < FIRST_YEAR)
    throw invalid(field, `must be in ${FIRST_YEAR} or later.`);
  // Any later time is refused for its own reason, and the year 9999 has no day after it.
  return Math.min(time, now + 2 * MAX_DAYS * DAY);
}

function edgeOf(field: "from" | "to", text: string, timeZone: string, now: number): number {
  const time = checkedTime(field, text, "2026-11-30 or 2026-11-30T09:00:00Z", now);
  const isDay = text.trim().length === 10;
  return isDay ? startOfDay(addDays(dayOf(time, "UTC"), field === "to" ? 1 : 0), timeZone) : time;
}

/**
 * `from` and `to` are times, `to` being exclusive, or else days in the zone, both being included.
 * A period that is under way is accepted, and its report says so.
 */
export function periodOf(
  request: { month: string } | { from: string; to: string },
  timeZone: string,
  now: number,
): Period {
  if ("month" in request) {
    const first = checkedTime("month", `${request.month}-01`, "2026-11", now);
    if (!/^\d{4}-\d\d$/.test(request.month)) throw invalid("month", "must be written as 2026-11.");
    const period = monthPeriod(toIso(first).slice(0, 7), timeZone);
    if (period.from > now) throw invalid("month", `has not begun yet in ${timeZone}.`);
    return period;
  }
  const from = edgeOf("from", request.from, timeZone, now);
  const to = edgeOf("to", request.to, timeZone, now);
  if (from > now) throw invalid("from", "is in the future.");
  if (to <= from) throw invalid("to", "must be after the start of the period.");
  // A change of the clocks may add an hour.
  if (to - from > MAX_DAYS * DAY + HOUR)
    throw invalid("to", `a report covers at most ${MAX_DAYS} days.`);
  return { from, to, month: null };
}
