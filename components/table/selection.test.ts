import { expect, test } from "vitest";
import { excessOf, surprisesIn, ticksOf, withGroup, withRow } from "./selection";

const rows = ["a", "b", "c", "d"].map((key) => ({ key, departed: key === "c" }));

test("a range takes in the rows back to the last one ticked, less those that have left", () => {
  const ticked = withRow(withRow(ticksOf([]), rows, "d", false), rows, "a", true);
  expect([...ticked.keys].sort()).toEqual(["a", "b", "d"]);
  expect([...withRow(ticked, rows, "b", true).keys]).toEqual(["d"]);
});

test("a record in two groups stays selected while either is", () => {
  const both = withGroup(withGroup(ticksOf([]), "one", ["a", "b"]), "two", ["b", "c"]);
  expect([...both.keys]).toEqual(["a", "b", "c"]);
  expect([...withGroup(both, "one", null).keys]).toEqual(["b", "c"]);
});

test("a selection says how it differs from what was shown, and when it is too large", () => {
  const incomplete = [{ account: "north", reason: "It is down." }];
  expect(surprisesIn({ total: 1_240, incomplete: [] }, 1_240)).toEqual([]);
  expect(surprisesIn({ total: 1_243, incomplete }, 1_240)).toEqual([
    "1,243 matched when you selected, not 1,240.",
    "The list may be incomplete, so some that match may not be selected.",
  ]);
  expect(excessOf(10_000)).toBeNull();
  expect(excessOf(10_001)).toContain("at most 10,000");
});
