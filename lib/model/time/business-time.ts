// An instant is business time if the zone's wall clock then shows a time within the hours. Between
// two changes of the clocks every week is alike, so whole weeks are counted by arithmetic.
import { tzOffset } from "@date-fns/tz";
import type { BusinessHours, ProfileSettings } from "@/lib/model/accounts/profile";
import { DAY, HOUR, MINUTE } from "./time";

export type WorkingWeek = Pick<ProfileSettings, "timeZone" | "businessHours">;

const WEEK = 7 * DAY;
/** 1 January 1970 was a Thursday. */
const FIRST_WEEKDAY = 4;
/** Changes of the clocks are followed this far, which bounds the cost of any span. */
const HORIZON = 260 * WEEK;

/** Converts between a wall-clock time and the business time that has passed by then since 1970. */
class Timetable {
  private readonly openings: number[];
  private readonly dayLength: number;

  constructor({ days, start, end }: BusinessHours) {
    const [opens = 0, closes = 0] = [start, end].map(
      (time) => Number(time.slice(0, 2)) * HOUR + Number(time.slice(3)) * MINUTE,
    );
    this.dayLength = closes - opens;
    this.openings = [0, 1, 2, 3, 4, 5, 6]
      .filter((day) => days.includes((day + FIRST_WEEKDAY) % 7))
      .map((day) => day * DAY + opens);
  }

  passedBy(wallTime: number): number {
    const weeks = Math.floor(wallTime / WEEK);
    const intoWeek = wallTime - weeks * WEEK;
    return this.openings.reduce(
      (sum, opens) => sum + Math.min(Math.max(intoWeek - opens, 0), this.dayLength),
      weeks * this.openings.length * this.dayLength,
    );
  }

  /** The earliest such time: the end of one day, and not the start of the next. */
  whenPassed(amount: number): number {
    const days = Math.ceil(amount / this.dayLength) - 1;
    const weeks = Math.floor(days / this.openings.length);
    const opens = this.openings[days - weeks * this.openings.length] ?? 0;
    return weeks * WEEK + opens + amount - days * this.dayLength;
  }
}

interface Stretch {
  from: number;
  to: number;
  offset: number;
}

/** Consecutive stretches of time, in each of which the zone has one offset. The last has no end. */
function* stretchesFrom(start: number, timeZone: string): Generator<Stretch, never> {
  const offsetAt = (time: number): number => tzOffset(timeZone, new Date(time)) * MINUTE;
  for (let from = start; ;) {
    const offset = offsetAt(from);
    let to = from < start + HORIZON ? from + WEEK : Infinity;
    if (to !== Infinity && offsetAt(to) !== offset) {
      for (let unchanged = from; to - unchanged > 1;) {
        const middle = Math.floor((unchanged + to) / 2);
        if (offsetAt(middle) === offset) unchanged = middle;
        else to = middle;
      }
    }
    yield { from, to, offset };
    from = to;
  }
}

/** The instant at which a positive `amount` of business time has passed since `start`. */
export function addBusinessTime(
  { timeZone, businessHours }: WorkingWeek,
  start: number,
  amount: number,
): number {
  if (!businessHours) return start + amount;
  const timetable = new Timetable(businessHours);
  const stretches = stretchesFrom(start, timeZone);
  for (let left = amount; ;) {
    const { from, to, offset } = stretches.next().value;
    const goal = timetable.passedBy(from + offset) + left;
    const reached = timetable.whenPassed(goal) - offset;
    if (reached <= to) return reached;
    left = goal - timetable.passedBy(to + offset);
  }
}

export function businessTimeBetween(
  { timeZone, businessHours }: WorkingWeek,
  start: number,
  end: number,
): number {
  if (end <= start) return 0;
  if (!businessHours) return end - start;
  const timetable = new Timetable(businessHours);
  let passed = 0;
  for (const { from, to, offset } of stretchesFrom(start, timeZone)) {
    passed += timetable.passedBy(Math.min(to, end) + offset) - timetable.passedBy(from + offset);
    if (end <= to) break;
  }
  return passed;
}
