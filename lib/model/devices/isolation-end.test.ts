import { afterEach, expect, test, vi } from "vitest";
import { endOf, presetTime } from "./isolation-end";

const now = Date.parse("2026-03-01T12:00:20Z");
const typed = (text: string, zone?: string) => endOf({ kind: "typed", text }, { now, zone });

afterEach(() => vi.unstubAllEnvs());

test("a typed time is read in the person's zone, with the summer time of that day", () => {
  vi.stubEnv("TZ", "Europe/Berlin");
  expect(typed("2026-07-01T09:30").time).toBe(Date.parse("2026-07-01T07:30:00Z"));
  expect(typed("2026-07-01T09:30", "UTC").time).toBe(Date.parse("2026-07-01T09:30:00Z"));
});

test.for([
  ["", "Give the date and time of the end."],
  ["20260-03-01T09:30", "Give the date and time of the end."],
  ["2026-03-01T12:00", "The end is in the past."],
  ["2026-03-01T12:01", null],
] as const)("the end %j has the fieldError %j", ([text, fieldError]) => {
  expect(typed(text, "UTC").fieldError).toBe(fieldError);
});

test("a preset ends on a whole minute, and never early", () => {
  expect(presetTime(now, 3_600_000)).toBe(Date.parse("2026-03-01T13:01:00Z"));
});
