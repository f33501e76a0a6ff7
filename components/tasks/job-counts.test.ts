import { expect, test } from "vitest";
import { inProgressOrder, isRunning, pauseAfter } from "./job-counts";

test("a job runs while any device is pending, in progress or being cancelled", () => {
  expect(isRunning({ succeeded: 9, pending: 1 })).toBe(true);
  expect(isRunning({ cancelling: 1 })).toBe(true);
  expect(isRunning({ succeeded: 9, failed: 1, "unknown-12": 1 })).toBe(false);
});

test("a bar fills from the statuses that have ended to those that have not begun", () => {
  expect(inProgressOrder(["pending", "unknown-12", "failed", "inProgress", "succeeded"])).toEqual([
    "succeeded",
    "failed",
    "unknown-12",
    "inProgress",
    "pending",
  ]);
});

test("a job is read every 3 seconds at first, and at last once a minute", () => {
  expect([1, 10, 11, 18, 5_000].map(pauseAfter)).toEqual([3_000, 3_000, 4_500, 60_000, 60_000]);
});
