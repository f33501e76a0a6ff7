import { expect, onTestFinished, test, vi } from "vitest";
import { LongLists } from "./long-lists";

/** Passes that each take one page, whose call and whose storing end when the test says so. */
function passes(...sizes) {
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  const lists = new LongLists();
  const asked = [];
  const pages = sizes.map((size, place) => {
    const page = {};
    const answered = new Promise((answer, refuse) => Object.assign(page, { answer, refuse }));
    const stored = new Promise((store) => (page.store = store));
    const take = (ask) => ask().then(() => stored);
    const ask = () => (asked.push(place), answered);
    page.outcome = lists
      .paced(
        take,
        size,
      )(ask)
      .catch((error) => error);
    return page;
  });
  const askedAfter = (ms) => vi.advanceTimersByTimeAsync(ms).then(() => asked.toSorted());
  return { pages, askedAfter };
}

test("a third long list waits until a page is stored, and a short one never waits", async () => {
  const { pages, askedAfter } = passes(2_000, 2_000, 2_000, 1_999);
  for (const page of pages) page.answer();
  expect(await askedAfter(60_000)).toEqual([0, 1, 3]);

  pages[1].store();
  expect(await askedAfter(0)).toEqual([0, 1, 2, 3]);
});

test("calls that hang hold up other lists for a second", async () => {
  const { askedAfter } = passes(2_000, 2_000, 2_000);
  expect(await askedAfter(999)).toEqual([0, 1]);
  expect(await askedAfter(1)).toEqual([0, 1, 2]);
});

test("a call that fails frees its place, and fails its own pass", async () => {
  const { pages, askedAfter } = passes(2_000, 2_000, 2_000);
  await askedAfter(0);
  const error = new Error("The vendor refused");
  pages[0].refuse(error);

  expect(await askedAfter(0)).toEqual([0, 1, 2]);
  expect(await pages[0].outcome).toBe(error);
});
