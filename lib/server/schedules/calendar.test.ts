import { expect, test } from "vitest";
import { toIso } from "@/lib/model/time/time";
import { checkedCalendar, nextRuns } from "./calendar";

const runs = (cron: string, timeZone: string, from: string, count: number) =>
  nextRuns({ at: null, cron, timeZone }, Date.parse(from), count).map((run) =>
    toIso(run).slice(0, 16),
  );

test.for([
  [
    "comes twice in Berlin",
    "30 2 * * *",
    "Europe/Berlin",
    "2026-10-24T12:00Z",
    ["2026-10-25T00:30", "2026-10-26T01:30"],
  ],
  [
    "has come once already",
    "30 2 * * *",
    "Europe/Berlin",
    "2026-10-25T01:10Z",
    ["2026-10-26T01:30"],
  ],
  [
    "does not come in Berlin",
    "30 2 * * *",
    "Europe/Berlin",
    "2026-03-28T12:00Z",
    ["2026-03-29T01:30", "2026-03-30T00:30"],
  ],
  [
    "was skipped a moment ago",
    "30 2 * * *",
    "Europe/Berlin",
    "2026-03-29T01:10Z",
    ["2026-03-29T01:30"],
  ],
  [
    "does not come in New York",
    "30 2 * * *",
    "America/New_York",
    "2026-03-07T12:00Z",
    ["2026-03-08T07:30", "2026-03-09T06:30"],
  ],
  [
    "comes twice in Sydney",
    "30 2 * * *",
    "Australia/Sydney",
    "2026-04-04T00:00Z",
    ["2026-04-04T15:30", "2026-04-05T16:30"],
  ],
  [
    "is hourly over a jump",
    "30 * * * *",
    "Europe/Berlin",
    "2026-03-29T00:00Z",
    ["2026-03-29T00:30", "2026-03-29T01:30", "2026-03-29T02:30"],
  ],
  [
    "is on the last day",
    "0 22 L * *",
    "UTC",
    "2028-01-31T22:00Z",
    ["2028-02-29T22:00", "2028-03-31T22:00", "2028-04-30T22:00"],
  ],
  [
    "is on two weekdays",
    "0 9 * * 1,4",
    "Asia/Kolkata",
    "2026-12-25T00:00Z",
    ["2026-12-28T03:30", "2026-12-31T03:30"],
  ],
] as const)("a time that %s runs once", ([, cron, zone, from, expected]) => {
  expect(runs(cron, zone, from, expected.length)).toEqual(expected);
});

const now = Date.parse("2026-06-01T00:00Z");

test("a single time is read in its zone, unless it has an offset", () => {
  const at = (written: string) =>
    checkedCalendar({ at: written, timeZone: "Europe/Berlin" }, now).at;
  expect([at("2026-07-01T22:00"), at("2026-07-01T22:00:00Z")]).toEqual([
    "2026-07-01T20:00:00.000Z",
    "2026-07-01T22:00:00.000Z",
  ]);
});

test.for([
  [{ cron: "*/30 * * * *" }, "cron: runs more often than hourly"],
  [{ cron: "0,30 2 * * *" }, "cron: runs more often than hourly"],
  [{ cron: "0 0 2 * * *" }, "cron: must have five fields"],
  [{ cron: "0 25 * * *" }, "cron: has a field that cannot be read"],
  [{ cron: "0 2 30 2 *" }, "cron: names a day that never comes"],
  [{ cron: "0 2 * * *", timeZone: "BST" }, "Use Europe/London"],
  [{ cron: "0 2 * * *", timeZone: "Mars/Olympus" }, 'timeZone: "Mars/Olympus" is not known'],
  [{ at: "2026-05-31T23:00Z" }, "at: is in the past"],
  [{ at: "2027-01-01" }, "at: must be a day and a time"],
  [{ at: "2027-01-01T00:00", cron: "0 2 * * *" }, "at: cannot be given together with cron"],
  [{}, "cron: is required, or else at"],
] as const)("%j is refused on its field", ([calendar, message]) => {
  expect(() => checkedCalendar({ timeZone: "UTC", ...calendar }, now)).toThrow(message);
});
