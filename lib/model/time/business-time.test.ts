import fc from "fast-check";
import { expect, test } from "vitest";
import { addBusinessTime, businessTimeBetween, type WorkingWeek } from "./business-time";
import { DAY, HOUR, MINUTE } from "./time";

const weekdays = [1, 2, 3, 4, 5];
const berlin = (days: number[], start: string, end: string): WorkingWeek => ({
  timeZone: "Europe/Berlin",
  businessHours: { days, start, end },
});
const office = berlin(weekdays, "09:00", "17:00");
const sundayNight = berlin([0], "01:00", "04:00");
const always = { timeZone: "Europe/Berlin", businessHours: null };

// Berlin's clocks go forward on Sunday 29 March 2026, and back on Sunday 25 October.
test.for([
  ["within a day", office, "2026-06-03T10:00+02:00", 4, "2026-06-03T14:00+02:00"],
  ["up to closing time", office, "2026-06-05T13:00+02:00", 4, "2026-06-05T17:00+02:00"],
  ["across a weekend", office, "2026-06-05T16:00+02:00", 4, "2026-06-08T12:00+02:00"],
  ["from before opening", office, "2026-06-03T03:12+02:00", 0.25, "2026-06-03T09:15+02:00"],
  ["from a Saturday", office, "2026-06-06T11:00+02:00", 1, "2026-06-08T10:00+02:00"],
  ["across the spring change", office, "2026-03-27T16:00+01:00", 4, "2026-03-30T12:00+02:00"],
  ["across the autumn change", office, "2026-10-23T16:00+02:00", 4, "2026-10-26T12:00+01:00"],
  ["through a skipped hour", sundayNight, "2026-03-29T01:00+01:00", 2.5, "2026-04-05T01:30+02:00"],
  ["through a repeated hour", sundayNight, "2026-10-25T01:00+02:00", 4, "2026-10-25T04:00+01:00"],
  ["with no hours, in spring", always, "2026-03-28T12:00+01:00", 24, "2026-03-29T13:00+02:00"],
  ["for 54 weeks", office, "2026-01-05T09:00+01:00", 90 * 24, "2027-01-15T17:00+01:00"],
] as const)("business time is counted %s", ([, week, from, hours, to]) => {
  expect(addBusinessTime(week, Date.parse(from), hours * HOUR)).toBe(Date.parse(to));
  expect(businessTimeBetween(week, Date.parse(from), Date.parse(to))).toBe(hours * HOUR);
});

test("the longest target in the shortest week, 129,600 weeks of one minute, has a due time", () => {
  const week = { timeZone: "UTC", businessHours: { days: [1], start: "09:00", end: "09:01" } };
  const dueAt = addBusinessTime(week, Date.parse("2026-01-05T09:00Z"), 90 * DAY);
  expect(dueAt).toBe(Date.parse("2026-01-05T09:01Z") + 129_599 * 7 * DAY);
});

function countMinuteByMinute(
  timeZone: string,
  { days, start, end }: NonNullable<WorkingWeek["businessHours"]>,
  from: number,
  minutes: number,
) {
  const options = { weekday: "short", hour: "2-digit", minute: "2-digit" } as const;
  const wallClock = new Intl.DateTimeFormat("en-US", { ...options, hourCycle: "h23", timeZone });
  const names = days.map((day) => ["Sun", "Mon", "Tue", "Wed", "Thu", "Fri", "Sat"][day]);
  let time = from;
  for (let left = minutes; left > 0; time += MINUTE) {
    const [day, shown = ""] = wallClock.format(time).split(" ");
    if (names.includes(day) && start <= shown && shown < end) left -= 1;
  }
  return time;
}

test("due times agree with a count of the minutes, around changes of the clocks", () => {
  const change = fc.constantFrom(
    ["Europe/Berlin", "2026-03-29T01:00Z"],
    ["Europe/Berlin", "2026-10-25T01:00Z"],
    ["America/Santiago", "2026-04-05T03:00Z"],
    ["America/Santiago", "2026-09-06T04:00Z"],
    ["Australia/Lord_Howe", "2026-04-04T15:00Z"],
    ["Asia/Kathmandu", "2026-06-01T00:00Z"],
  );
  const clockTime = (minute: number) =>
    [Math.floor(minute / 60), minute % 60].map((part) => String(part).padStart(2, "0")).join(":");
  const hours = fc.record({
    days: fc.subarray([0, 1, 2, 3, 4, 5, 6], { minLength: 3 }),
    start: fc.integer({ min: 0, max: 240 }).map(clockTime),
    end: fc.oneof(fc.constant(1_440), fc.integer({ min: 480, max: 1_440 })).map(clockTime),
  });
  const minutes = fc.integer({ min: 1, max: 1_500 });
  const property = fc.property(
    change,
    hours,
    minutes,
    minutes,
    (at, businessHours, lead, target) => {
      const [timeZone, instant] = at;
      const week = { timeZone, businessHours };
      const from = Date.parse(instant) - lead * MINUTE;
      const counted = countMinuteByMinute(timeZone, businessHours, from, target);
      expect(addBusinessTime(week, from, target * MINUTE)).toBe(counted);
      expect(businessTimeBetween(week, from, counted)).toBe(target * MINUTE);
    },
  );
  fc.assert(property, { seed: 17, numRuns: 100 });
});
