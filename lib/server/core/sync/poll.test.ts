import { describe, expect } from "vitest";
import { revisionsOf } from "@/lib/db/sync/revisions";
import type { SimulatorControl } from "@/simulator/control/client";
import { test } from "@/testing/in-process";
import { daysAgo } from "@/testing/times";

const listCalls = async (upstream: SimulatorControl) =>
  (await upstream.calls()).filter(({ path }) => path.endsWith("/incidents"));

test("one poll brings a new incident, and a change to an old one", async ({
  parapet,
  upstream,
}) => {
  await upstream.addIncidents(300, { timestamp: daysAgo(1) });
  const old = await upstream.addIncident({ timestamp: daysAgo(200) });
  await parapet.pass();

  const fresh = await upstream.addIncident({ summary: "Just arrived" });
  await upstream.setStatus(old, "closed");
  await parapet.pass();

  expect(await parapet.ids({ q: '"just arrived"' })).toEqual([fresh.id]);
  expect(await parapet.ids({ q: "status:closed" })).toEqual([old.id]);
});

test("a quiet poll is two calls, each with a duration, and changes no revision", async ({
  parapet,
  upstream,
}) => {
  await upstream.addIncidents(3);
  await parapet.pass();
  const before = await revisionsOf(parapet.services.db, "all");
  await upstream.clearCalls();

  await parapet.pass();

  const sent = (await upstream.calls()).map(({ query }) => `${query.sortBy} ${query.duration}`);
  expect(sent.sort()).toEqual(["lastUpdateTime 3650D", "timestamp 3650D"]);
  expect(await revisionsOf(parapet.services.db, "all")).toEqual(before);
});

test("a burst with short runs of equal times is paged through, with no full pass", async ({
  parapet,
  upstream,
}) => {
  await parapet.pass();
  await upstream.clearCalls();
  const start = Date.now();
  for (let second = 0; second < 12; second += 1) {
    await upstream.addIncidents(70, { timestamp: new Date(start - second * 1_000).toISOString() });
  }

  await parapet.pass();

  expect((await parapet.list()).total).toBe(840);
  expect((await listCalls(upstream)).filter(({ query }) => query.sortBy === "id")).toEqual([]);
});

// Three full pages, or one more than fits on a page.
describe.for([
  [1_500, "the documented upstream", {}],
  [501, "times with a space, and no cursor in answers", { spacedTimes: true, noStartAfter: true }],
  [501, "grouped lists whose count is the page's", { groupedLists: true, countIsPageSize: true }],
  [501, "an upstream that refuses to sort by id", { refuseSortById: true }],
  [501, "an upstream that allows 100 on a page", { largestPage: 100 }],
] as const)("%i incidents with one timestamp, from %s,", ([count, , quirks]) => {
  test("are all mirrored when present at the start", async ({ parapet, upstream }) => {
    await upstream.setQuirks(quirks);
    const added = await upstream.addIncidents(count, { timestamp: daysAgo(3) });

    await parapet.pass();

    expect((await parapet.ids()).sort()).toEqual(added.map(({ id }) => id).sort());
    expect((await parapet.list()).incomplete).toEqual([]);
  });

  test("are all mirrored when they arrive at once, and then cost nothing more", async ({
    parapet,
    upstream,
  }) => {
    await upstream.setQuirks(quirks);
    await upstream.addIncidents(20, { timestamp: daysAgo(1) });
    await parapet.pass();

    await upstream.addIncidents(count, { timestamp: daysAgo(0) });
    await parapet.pass();
    expect(await parapet.list()).toMatchObject({ total: 20 + count, incomplete: [] });

    await upstream.clearCalls();
    await parapet.pass();
    expect(await listCalls(upstream)).toHaveLength(2);
  });
});

test("incidents that arrive with an old time are noticed by the count", async ({
  parapet,
  upstream,
}) => {
  await upstream.addIncidents(150, { timestamp: daysAgo(1) });
  await parapet.pass();

  await upstream.addIncidents(5, { timestamp: daysAgo(9) });
  await parapet.pass();

  expect((await parapet.list()).total).toBe(155);
});

test("an incident dated in the future does not hide those that follow", async ({
  parapet,
  upstream,
}) => {
  await upstream.addIncident({ timestamp: daysAgo(-400) });
  await parapet.pass();
  await parapet.pass();

  await upstream.addIncidents(250);
  await parapet.pass();

  expect((await parapet.list()).total).toBe(251);
});

describe("while the upstream fails", () => {
  test.override({ env: { PARAPET_UPSTREAM_TIMEOUT_MS: "1500" } });

  test.for([
    ["down", /connection to the vendor at 127\.0\.0\.1:\d+ broke/],
    ["hang", /did not answer in time/],
    ["html", /a web page instead of JSON/],
    ["nullBody", /was not a list/],
    ["cutOff", /broke/],
    ["redirect", /redirect/],
    ["error", /failed \(500/],
  ] as const)(
    "with %s, the list keeps its rows, its age and the reason",
    async ([fault, reason], { parapet, upstream }) => {
      await upstream.addIncidents(2);
      await parapet.pass();
      const { asOf } = await parapet.list();

      await upstream.setFault(fault);
      await parapet.pass();
      expect(await parapet.list()).toMatchObject({
        total: 2,
        asOf,
        incomplete: [{ account: parapet.north.accountId, reason: expect.stringMatching(reason) }],
      });

      await upstream.clearFaults();
      await upstream.addIncident();
      await parapet.pass();
      expect(await parapet.list()).toMatchObject({ total: 3, incomplete: [] });
    },
  );

  test("from the start, the empty list does not look like all clear", async ({
    parapet,
    upstream,
  }) => {
    expect((await parapet.list()).incomplete).toMatchObject([
      { reason: "Not all incidents have been read yet." },
    ]);

    await upstream.setFault("html");
    await parapet.pass();

    expect(await parapet.list()).toMatchObject({
      total: 0,
      asOf: null,
      incomplete: [{ reason: expect.stringContaining("web page") }],
    });
  });

  test("for one account, the other is read all the same", async ({ parapet, upstream }) => {
    await parapet.connect(parapet.harbour);
    await upstream.setFault("hang", { account: parapet.north.accountId });
    await upstream.addIncident({ account: parapet.harbour.accountId });

    await parapet.pass();

    expect(await parapet.list()).toMatchObject({
      total: 1,
      incomplete: [{ account: parapet.north.accountId }],
    });
  });
});

test("a list that has not been read lately says so before any call has failed", async ({
  parapet,
}) => {
  await parapet.pass();
  parapet.advance(30_000);

  expect((await parapet.list()).incomplete).toMatchObject([
    { reason: expect.stringContaining("not been read lately") },
  ]);
});

test("incidents that are too large for one page hold up no others", async ({
  parapet,
  upstream,
}) => {
  await upstream.addIncident({ timestamp: daysAgo(9), lastUpdateTime: daysAgo(9) });
  await parapet.pass();
  const padding = "x".repeat(5_000_000);
  for (let day = 1; day <= 7; day += 1)
    await upstream.addIncident({ timestamp: daysAgo(day), lastUpdateTime: daysAgo(day), padding });
  await upstream.addIncident();

  await parapet.pass();
  expect(await parapet.list()).toMatchObject({ total: 9, incomplete: [] });

  await upstream.addIncident({ timestamp: daysAgo(20), lastUpdateTime: daysAgo(20) });
  await parapet.pass(3_600_000);
  expect(await parapet.list()).toMatchObject({ total: 10, incomplete: [] });
}, 60_000);
