import { expect, test } from "vitest";
import { toIso } from "@/lib/model/time/time";
import { daysIn, periodBefore, periodOf } from "./period";

const now = Date.parse("2026-12-31T11:30:00Z");

function edges(...[request, timeZone]: [Parameters<typeof periodOf>[0], string]) {
  const period = periodOf(request, timeZone, now);
  return [toIso(period.from), toIso(period.to), daysIn(period, timeZone).length]
    .join(" ")
    .replaceAll(":00.000Z", "");
}

test.for([
  ["2026-11", "UTC", "2026-11-01T00:00 2026-12-01T00:00 30"],
  ["2024-02", "Asia/Kathmandu", "2024-01-31T18:15 2024-02-29T18:15 29"],
  ["2026-03", "Europe/Berlin", "2026-02-28T23:00 2026-03-31T22:00 31"],
  ["2026-11", "America/New_York", "2026-11-01T04:00 2026-12-01T05:00 30"],
  // Midnight did not happen there on that 1 October, and happens twice in Cuba on this 1 November.
  ["2023-10", "America/Asuncion", "2023-10-01T04:00 2023-11-01T03:00 31"],
  ["2026-11", "America/Havana", "2026-11-01T04:00 2026-12-01T05:00 30"],
  ["2027-01", "Pacific/Auckland", "2026-12-31T11:00 2027-01-31T11:00 31"],
] as const)("%s in %s", ([month, timeZone, expected]) => {
  expect(edges({ month }, timeZone)).toBe(expected);
});

test("days are the account's and include both ends, and times are taken as they are", () => {
  expect(edges({ from: "2026-10-25", to: "2026-10-25" }, "Europe/Berlin")).toBe(
    "2026-10-24T22:00 2026-10-25T23:00 1",
  );
  expect(edges({ from: "2026-10-01T09:00:00+02:00", to: "2026-10-03T00:00:00Z" }, "UTC")).toBe(
    "2026-10-01T07:00 2026-10-03T00:00 2",
  );
  expect(edges({ from: "2024-01-01", to: "2024-12-31" }, "UTC")).toMatch(/ 366$/);
});

test("a month is compared with the month before, however long that was", () => {
  const before = periodBefore(periodOf({ month: "2026-03" }, "UTC", now), "UTC");
  expect([before.month, toIso(before.from)]).toEqual(["2026-02", "2026-02-01T00:00:00.000Z"]);
});

test.for([
  [{ month: "2027-01" }, "month: has not begun yet in UTC."],
  [{ month: "9999-12" }, "month: has not begun yet in UTC."],
  [{ month: "2026-13" }, "month: must be written as 2026-11."],
  [{ month: "0026-11" }, "month: must be in 2000 or later."],
  [{ from: "2026-02-30", to: "2026-03-31" }, "from: must be written as 2026-11-30"],
  [{ from: "2027-01-01", to: "2027-01-02" }, "from: is in the future."],
  [{ from: "2026-03-02", to: "2026-03-01" }, "to: must be after the start of the period."],
  [{ from: "2024-01-01", to: "2025-01-01" }, "to: a report covers at most 366 days."],
  [{ from: "2026-12-01", to: "9999-12-31" }, "to: a report covers at most 366 days."],
] as const)("%j is refused", ([request, reason]) => {
  expect(() => periodOf(request, "UTC", now)).toThrow(reason);
});
