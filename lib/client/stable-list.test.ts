import { expect, test } from "vitest";
import {
  firstArrival,
  fromKey,
  nextRowKey,
  toStableList,
  waitingCount,
  withFirstPage,
  withNextPage,
  withRecheck,
  type StableList,
} from "./stable-list";

/** Each letter is a row; a capital is the same row after a change. */
const items = (letters: string) =>
  [...letters].map((text) => ({ account: "A", id: text.toLowerCase(), text }));
const page = (letters: string, total = letters.length) => ({
  items: items(letters),
  total,
  nextCursor: total > letters.length ? "more" : null,
  asOf: null,
  incomplete: [],
});
const shown = ({ rows }: StableList<{ text: string }>) =>
  rows.map(({ item, departed }) => (departed ? `(${item.text})` : item.text)).join("");

test("a changed row keeps its place, and a new one waits", () => {
  const loaded = withFirstPage(toStableList(page("abc"), 1), page("xCab"), 2);
  expect(shown(loaded)).toBe("abC");
  expect(waitingCount(loaded)).toBe(1);
});

test("new rows are shown at once in a list that was empty", () => {
  const loaded = withFirstPage(toStableList(page(""), 1), page("ab"), 2);
  expect(shown(loaded)).toBe("ab");
  expect(waitingCount(loaded)).toBe(0);
});

test("rows that stopped matching or were deleted stay, and return if they match again", () => {
  const recheck = { keys: ["A/a", "A/b", "A/c"], matching: items("a"), others: items("B") };
  const loaded = withRecheck(toStableList(page("abcd"), 1), recheck);
  expect(shown(loaded)).toBe("a(B)(c)d");
  expect(shown(withFirstPage(loaded, page("abd"), 2))).toBe("ab(c)d");
});

test("a row that moves up into the first page is not new", () => {
  expect(waitingCount(withFirstPage(toStableList(page("abc", 9), 1), page("acd", 8), 2))).toBe(0);
});

test("an arrival is counted even if another row left at the same time", () => {
  expect(waitingCount(withFirstPage(toStableList(page("abc", 9), 1), page("xab", 9), 2))).toBe(1);
});

test("arrivals that fill more than the first page are all counted", () => {
  expect(waitingCount(withFirstPage(toStableList(page("abc", 9), 1), page("xyz", 1_509), 2))).toBe(
    1_500,
  );
});

test("a row that moved down into the next page is not listed twice", () => {
  const loaded = withNextPage(toStableList(page("abc", 5), 1), page("dae"));
  expect(shown(loaded)).toBe("abcde");
  expect(waitingCount(loaded)).toBe(0);
});

test("the first arrival is told apart from rows that were merely not loaded", () => {
  const before = toStableList(page("abc", 9), 1);
  expect(firstArrival(before, toStableList(page("abxcd"), 2))).toBe(2);
  expect(firstArrival(before, toStableList(page("abcde"), 2))).toBe(-1);
});

test("a row that left is succeeded by the next that stayed, or else by the one before", () => {
  const recheck = { keys: ["A/b", "A/c", "A/e"], matching: [], others: [] };
  const before = withRecheck(toStableList(page("abcde"), 1), recheck).rows;
  const after = toStableList(page("xad"), 2).rows;
  expect(nextRowKey("A/b", before, after)).toBe("A/d");
  expect(nextRowKey("A/e", before, after)).toBe("A/d");
});

test("an id may hold a slash", () => {
  expect(fromKey("ACC-1/a/b")).toEqual({ account: "ACC-1", id: "a/b" });
});
