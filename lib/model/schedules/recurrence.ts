// A repeating time in words, for the upstream's tasks and for Parapet's own schedules.
import { inOneList } from "@/lib/model/text/words";

const weekdayNames = ["Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday"];
const monthNames = [
  "January",
  "February",
  "March",
  "April",
  "May",
  "June",
  "July",
  "August",
  "September",
  "October",
  "November",
  "December",
];
const weekNames = ["first", "second", "third", "fourth", "last"];

export interface Recurrence {
  unit: "hour" | "day" | "week" | "month" | "year";
  every: number;
  /** 0 is Sunday. */
  weekdays?: readonly number[];
  /** 1 to 4, or 5 for the last. */
  weekOfMonth?: number | null;
  daysOfMonth?: readonly (number | "last")[];
  /** 1 is January; none means every month. */
  months?: readonly number[];
}

const nameIn = (names: readonly string[], index: number, code: number): string =>
  names[index] ?? `Unknown (${code})`;

function ordinal(day: number | "last"): string {
  if (day === "last") return "last day";
  const suffixes: Partial<Record<Intl.LDMLPluralRule, string>> = {
    one: "st",
    two: "nd",
    few: "rd",
  };
  return `${day}${suffixes[new Intl.PluralRules("en", { type: "ordinal" }).select(day)] ?? "th"}`;
}

function daysInWords({
  unit,
  weekdays = [],
  weekOfMonth,
  daysOfMonth = [],
  months = [],
}: Recurrence): string {
  const mondayFirst = [...weekdays].sort((a, b) => ((a + 6) % 7) - ((b + 6) % 7));
  const days = inOneList(mondayFirst.map((day) => nameIn(weekdayNames, day, day)));
  if (unit === "hour" || unit === "day") return "";
  if (unit === "week") return days && ` on ${days}`;

  const byWeek =
    weekOfMonth && days && `the ${nameIn(weekNames, weekOfMonth - 1, weekOfMonth)} ${days}`;
  const which =
    byWeek || (daysOfMonth.length > 0 ? `the ${inOneList(daysOfMonth.map(ordinal))}` : days);
  const when = inOneList(months.map((month) => nameIn(monthNames, month - 1, month)));
  return (which && ` on ${which}`) + (when && ` ${which ? "of" : "in"} ${when}`);
}

/** "Every 2 weeks on Monday and Thursday at 22:00". `time` is as "22:00". */
export function recurrenceInWords(recurrence: Recurrence, time: string | null): string {
  const { unit, every } = recurrence;
  const period = every === 1 ? unit : `${every} ${unit}s`;
  const clock = time === null ? "" : ` ${unit === "hour" ? "from" : "at"} ${time}`;
  return `Every ${period}${daysInWords(recurrence)}${clock}`;
}
