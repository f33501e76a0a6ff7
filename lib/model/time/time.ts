export const SECOND = 1_000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

/** The present, in epoch milliseconds. */
export type Clock = () => number;

/** How far the clocks of two servers on one database may differ. */
export const CLOCK_SKEW = 10 * SECOND;

/** Whether one of our own time stamps lies in the future, which means that the clock was set back. */
export function isInFuture(stamp: number, now: number): boolean {
  return stamp > now + CLOCK_SKEW;
}

/** The age of one of our own time stamps. One that lies in the future counts as long past. */
export function ageOf(stamp: number, now: number): number {
  return isInFuture(stamp, now) ? Infinity : now - stamp;
}

const timePattern =
  /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d)(?::(\d\d)(?:[.,](\d+))?)?\s?(?:Z|UTC|([+-]\d\d):?(\d\d)?)?)?$/i;

/** Reads ISO 8601, also with a space for the `T`. A time with no zone is UTC wherever we run. */
export function parseTime(text: string): number | null {
  const match = timePattern.exec(text.trim());
  if (!match) return null;
  const [, day = "", minutes = "00:00", seconds = "00", fraction = "", zoneHours, zoneMinutes] =
    match;
  const dayOfMonth = Number(day.slice(-2));
  // Date.parse would turn 30 February into a day in March.
  if (dayOfMonth > 28 && new Date(day).getUTCDate() !== dayOfMonth) return null;
  const zone = zoneHours ? `${zoneHours}:${zoneMinutes ?? "00"}` : "Z";
  const time = Date.parse(
    `${day}T${minutes}:${seconds}.${fraction.padEnd(3, "0").slice(0, 3)}${zone}`,
  );
  return Number.isNaN(time) ? null : time;
}

export function toIso(time: number): string;
export function toIso(time: number | null): string | null;
export function toIso(time: number | null): string | null {
  return time === null ? null : new Date(time).toISOString();
}
