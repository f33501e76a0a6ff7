import { expect, test } from "vitest";
import { parseTime, toIso } from "./time";

test.for([
  ["2023-03-02T18:52:20Z", "2023-03-02T18:52:20.000Z"],
  ["2023-03-02 18:52:20+00:00", "2023-03-02T18:52:20.000Z"],
  ["2023-03-02T18:52:20.1234567", "2023-03-02T18:52:20.123Z"],
  ["2023-03-02T20:22+0130", "2023-03-02T18:52:00.000Z"],
  ["2023-03-02", "2023-03-02T00:00:00.000Z"],
  ["2023-02-30", null],
  ["2023-03-02T25:00:00Z", null],
  ["March 2", null],
] as const)("%s is %s", ([text, expected]) => {
  expect(toIso(parseTime(text))).toBe(expected);
});
