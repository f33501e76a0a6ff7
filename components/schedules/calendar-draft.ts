// A schedule's calendar as a form holds it, to cron and back.
import { tzOffset } from "@date-fns/tz";
import { z } from "zod";
import { recurrenceInWords, type Recurrence } from "@/lib/model/schedules/recurrence";
import type { ScheduleSettings } from "@/lib/model/schedules/schedule";
import { MINUTE, toIso } from "@/lib/model/time/time";
import { formatExact } from "@/lib/model/time/time-format";

export type Calendar = Pick<ScheduleSettings, "at" | "cron" | "timeZone">;

export interface CalendarDraft {
  /** `cron` keeps one from the API that fits no other form. */
  repeat: "once" | "daily" | "weekly" | "monthly" | "cron";
  /** "2026-03-01" and "22:00", on the wall clock of the zone. */
  date: string;
  time: string;
  /** 0 is Sunday. */
  weekdays: readonly number[];
  dayOfMonth: number | "last";
  cron: string | null;
  timeZone: string;
}

export function newCalendarDraft(timeZone: string): CalendarDraft {
  return {
    repeat: "weekly",
    date: "",
    time: "22:00",
    weekdays: [1],
    dayOfMonth: 1,
    cron: null,
    timeZone,
  };
}

function readCron(cron: string): Partial<CalendarDraft> | null {
  const match = /^(\d\d?)\s+(\d\d?)\s+(\S+)\s+\*\s+(\S+)$/.exec(cron);
  if (!match) return null;
  const [, minute = "", hour = "", day = "", weekday = ""] = match;
  const time = `${hour.padStart(2, "0")}:${minute.padStart(2, "0")}`;
  if (day === "*" && weekday === "*") return { repeat: "daily", time };
  if (day === "*" && /^[0-7](,[0-7])*$/.test(weekday)) {
    const weekdays = [...new Set(weekday.split(",").map((code) => Number(code) % 7))];
    return { repeat: "weekly", time, weekdays };
  }
  if (weekday === "*" && /^(\d\d?|L)$/.test(day))
    return { repeat: "monthly", time, dayOfMonth: day === "L" ? "last" : Number(day) };
  return null;
}

export function calendarDraftOf({ at, cron, timeZone }: Calendar): CalendarDraft {
  const usual = newCalendarDraft(timeZone);
  if (cron !== null) return { ...usual, ...(readCron(cron) ?? { repeat: "cron", cron }) };
  const instant = new Date(at ?? 0);
  const wall = toIso(instant.getTime() + tzOffset(timeZone, instant) * MINUTE);
  return { ...usual, repeat: "once", date: wall.slice(0, 10), time: wall.slice(11, 16) };
}

/** `at` has no offset, so that the server reads it in the zone. */
function calendarOf(draft: CalendarDraft): Calendar {
  const { repeat, date, time, weekdays, dayOfMonth, cron, timeZone } = draft;
  const clock = time.split(":").map(Number).reverse().join(" ");
  const crons = {
    once: null,
    daily: `${clock} * * *`,
    weekly: `${clock} * * ${[...weekdays].sort().join(",")}`,
    monthly: `${clock} ${dayOfMonth === "last" ? "L" : dayOfMonth} * *`,
    cron,
  };
  const at = repeat === "once" ? `${date}T${time}` : null;
  return { at, cron: crons[repeat], timeZone: timeZone.trim() };
}

export const draftedCalendar = z
  .custom<CalendarDraft>()
  .superRefine(({ repeat, date, time, weekdays, timeZone }, context) => {
    const add = (name: string, message: string): void =>
      context.addIssue({ code: "custom", path: [name], message });
    if (repeat === "once" && date === "") add("at", "is missing");
    if (repeat === "weekly" && weekdays.length === 0) add("weekdays", "needs at least one day");
    if (repeat !== "cron" && time === "") add("time", "is missing");
    if (timeZone.trim() === "") add("timeZone", "is missing. Use one such as Europe/Berlin or UTC");
  })
  .transform(calendarOf);

/** "Mon 28 Dec 2026, 22:00 GMT+1". */
export function formatRun(run: string, timeZone: string): string {
  const time = Date.parse(run);
  const weekday = new Intl.DateTimeFormat("en-US", { timeZone, weekday: "short" }).format(time);
  return `${weekday} ${formatExact(time, timeZone).replace(/(\d\d:\d\d):\d\d/, "$1")}`;
}

export function calendarInWords(calendar: Calendar): string {
  if (calendar.at !== null) return `Once, on ${formatRun(calendar.at, calendar.timeZone)}`;
  const { repeat, time, weekdays, dayOfMonth } = calendarDraftOf(calendar);
  const recurrences: Partial<Record<typeof repeat, Recurrence>> = {
    daily: { unit: "day", every: 1 },
    weekly: { unit: "week", every: 1, weekdays },
    monthly: { unit: "month", every: 1, daysOfMonth: [dayOfMonth] },
  };
  const recurrence = recurrences[repeat];
  return recurrence ? recurrenceInWords(recurrence, time) : `Cron ${calendar.cron ?? ""}`;
}
