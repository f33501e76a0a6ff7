import type { Fields } from "@/simulator/incidents/records";
import { day, hour } from "@/simulator/world/time";

export const every = { day: 1, week: 2, month: 3, year: 4, hour: 5 } as const;

export interface Recurrence {
  type: (typeof every)[keyof typeof every];
  frequency: number;
  weekdays?: number[];
  /** 5 is the last. */
  week?: number;
  dates?: number[];
  month?: number;
}

function inWeek(date: Date, week: number): boolean {
  if (week < 5) return Math.ceil(date.getUTCDate() / 7) === week;
  return new Date(date.getTime() + 7 * day).getUTCMonth() !== date.getUTCMonth();
}

function fallsOn(
  { type, frequency, weekdays, week, dates, month }: Recurrence,
  time: number,
): boolean {
  const date = new Date(time);
  // 1970 began on a Thursday, four days into its week.
  const weeks = Math.floor((time + 4 * day) / (7 * day));
  return (
    (type !== every.week || weeks % frequency === 0) &&
    (weekdays?.includes(date.getUTCDay()) ?? true) &&
    (week === undefined || inWeek(date, week)) &&
    (dates?.includes(date.getUTCDate()) ?? true) &&
    (month === undefined || month === date.getUTCMonth() + 1)
  );
}

/** The last `count` times before `before`, oldest first. Months and years have a frequency of 1. */
export function pastTimes(
  recurrence: Recurrence,
  atHour: number,
  count: number,
  before: number,
): number[] {
  const units: Partial<Record<number, number>> = { [every.hour]: hour, [every.day]: day };
  const unit = units[recurrence.type];
  const step = unit === undefined ? day : unit * recurrence.frequency;
  const times: number[] = [];
  for (let time = before - ((before - atHour * hour) % step); times.length < count; time -= step) {
    if (fallsOn(recurrence, time)) times.unshift(time);
  }
  return times;
}

export function inDetails({ type, frequency, weekdays, week, dates, month }: Recurrence): Fields {
  return {
    type,
    frequency,
    days_of_week: weekdays ?? [],
    week_of_month: week,
    date_of_month: dates ?? [],
    month_of_year: type === every.month || type === every.year ? [month ?? 0] : [],
  };
}

export function inList(recurrence: Recurrence): Fields {
  const capitalised = (name: string): string =>
    name.replace(/(?:^|_)(.)/g, (_, letter: string) => letter.toUpperCase());
  return Object.fromEntries(
    Object.entries(inDetails(recurrence)).map(([name, value]) => [capitalised(name), value]),
  );
}
