import { expect, test } from "vitest";
import { formatAge, formatBrief, formatExact } from "./time-format";

const now = Date.parse("2026-12-25T09:41:07Z");

test.each([
  ["2026-12-25T09:41:04Z", "3 s"],
  ["2026-12-25T09:40:07Z", "1 min"],
  ["2026-12-25T06:42:00Z", "2 h"],
  ["2026-11-25T09:41:07Z", "30 d"],
  ["2024-12-01T00:00:00Z", "2 y"],
  ["2026-12-25T09:45:00Z", "0 s"],
])("%s is %s old", (time, age) => {
  expect(formatAge(Date.parse(time), now)).toBe(age);
});

test("an exact time names its zone", () => {
  expect(formatExact(now, "UTC")).toBe("25 Dec 2026, 09:41:07 UTC");
  expect(formatExact(now, "Asia/Kolkata")).toBe("25 Dec 2026, 15:11:07 GMT+5:30");
});

test.each([
  ["2026-12-25T00:05:00Z", "UTC", "00:05 UTC"],
  ["2026-12-25T00:05:00Z", "America/New_York", "24 Dec, 19:05 EST"],
  ["2025-12-25T00:05:00Z", "UTC", "25 Dec 2025, 00:05 UTC"],
])("%s in %s is briefly %s", (time, zone, brief) => {
  expect(formatBrief(Date.parse(time), now, zone)).toBe(brief);
});
