import { DAY, HOUR, MINUTE, SECOND } from "./time";

const units = [
  [365 * DAY, "y"],
  [DAY, "d"],
  [HOUR, "h"],
  [MINUTE, "min"],
] as const;

/** "4 min", "2 h". A time ahead of this clock is "0 s" old. */
export function formatAge(time: number, now: number): string {
  const age = Math.max(0, now - time);
  const [length, unit] = units.find(([length]) => age >= length) ?? [SECOND, "s"];
  return `${Math.floor(age / length)} ${unit}`;
}

/** "in 12 min", "20 min late" */
export function formatDue(dueAt: number, now: number): string {
  return dueAt > now ? `in ${formatAge(now, dueAt)}` : `${formatAge(dueAt, now)} late`;
}

const formats = new Map<string | undefined, Intl.DateTimeFormat>();

function partsOf(time: number, timeZone: string | undefined): Map<string, string> {
  const format =
    formats.get(timeZone) ??
    new Intl.DateTimeFormat("en-US", {
      timeZone,
      timeZoneName: "short",
      hourCycle: "h23",
      year: "numeric",
      month: "short",
      day: "numeric",
      hour: "2-digit",
      minute: "2-digit",
      second: "2-digit",
    });
  formats.set(timeZone, format);
  return new Map(format.formatToParts(time).map(({ type, value }) => [type, value]));
}

function fill(template: string, time: number, timeZone: string | undefined): string {
  const parts = partsOf(time, timeZone);
  return template.replace(/\w+/g, (name) => parts.get(name) ?? "");
}

/** "25 Dec 2026, 09:41:07 UTC". Without a zone, in the browser's own. */
export function formatExact(time: number, timeZone?: string): string {
  return fill("day month year, hour:minute:second timeZoneName", time, timeZone);
}

/** "25 Dec 2026" */
export function formatDate(time: number, timeZone?: string): string {
  return fill("day month year", time, timeZone);
}

/** "30 Nov 2026", from 2026-11-30, which belongs to no zone. */
export function formatDay(day: string): string {
  return formatDate(Date.parse(day), "UTC");
}

/** "30 Nov" */
export function formatShortDay(day: string): string {
  return fill("day month", Date.parse(day), "UTC");
}

/** "09:41", for where the day and the zone are given nearby. */
export function formatClock(time: number, timeZone?: string): string {
  return fill("hour:minute", time, timeZone);
}

/** "25 Dec 2026, 22:00", for a time that is written as UTC and belongs to no zone. */
export function formatWallClock(time: number): string {
  return fill("day month year, hour:minute", time, "UTC");
}

/** "09:41 UTC", with as much of the date as differs from today's. */
export function formatBrief(time: number, now: number, timeZone?: string): string {
  const same = (template: string): boolean =>
    fill(template, time, timeZone) === fill(template, now, timeZone);
  const date = same("day month year") ? "" : same("year") ? "day month, " : "day month year, ";
  return fill(`${date}hour:minute timeZoneName`, time, timeZone);
}

/** "25 Dec, 09:00 – 12:00 UTC", with the second date only if it differs. */
export function formatPeriod(from: number, to: number, timeZone?: string): string {
  const [first, last] = [from, to].map((time) => fill("day month year", time, timeZone));
  const end = `${first === last ? "" : "day month, "}hour:minute timeZoneName`;
  return `${fill("day month, hour:minute", from, timeZone)} – ${fill(end, to, timeZone)}`;
}

/** A label on a time axis, as exact as an axis of that `length` needs. */
export function formatTick(time: number, length: number, timeZone?: string): string {
  if (length > 300 * DAY) return fill("month year", time, timeZone);
  return fill(length > 5 * DAY ? "day month" : "day month, hour:minute", time, timeZone);
}
