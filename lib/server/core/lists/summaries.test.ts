import { expect } from "vitest";
import { servedIncidents } from "@/lib/server/incidents/list";
import { test } from "@/testing/in-process";
import { daysAgo } from "@/testing/times";
import { groupsOf, histogramOf } from "./summaries";

const sum = (counts: Record<string, number>) => Object.values(counts).reduce((a, b) => a + b, 0);
const on = (...names: string[]) => ({
  entities: Object.fromEntries(names.map((name) => [name, { type: "endpoint", name }])),
});

test("a histogram cuts the search's period into even buckets, by severity", async ({
  parapet,
  upstream,
}) => {
  await upstream.addIncidents(2, { timestamp: "2026-03-01T00:00:00Z", threatScore: 9 });
  await upstream.addIncident({ timestamp: "2026-03-01T00:59:59Z", threatScore: 2 });
  await upstream.addIncident({ timestamp: "2026-03-01T01:00:00Z", threatScore: 2 });
  await parapet.pass();

  const { buckets } = await histogramOf(parapet.as(), servedIncidents, {
    q: "after:2026-03-01 before:2026-03-02",
  });

  expect(buckets).toHaveLength(24);
  expect(buckets.slice(0, 3)).toEqual([
    {
      from: "2026-03-01T00:00:00.000Z",
      to: "2026-03-01T01:00:00.000Z",
      counts: { critical: 2, low: 1 },
    },
    { from: "2026-03-01T01:00:00.000Z", to: "2026-03-01T02:00:00.000Z", counts: { low: 1 } },
    { from: "2026-03-01T02:00:00.000Z", to: "2026-03-01T03:00:00.000Z", counts: {} },
  ]);
});

test("each bar counts what filtering by it lists, and nothing is left unsaid", async ({
  parapet,
  upstream,
}) => {
  for (const days of [0, 0.01, 3, 3.4, 29, 200])
    await upstream.addIncident({ timestamp: daysAgo(days) });
  await upstream.addIncident({}, { omit: ["timestamp"] });
  await parapet.pass();

  const { buckets, outside } = await histogramOf(parapet.as(), servedIncidents, { q: "" });

  expect([outside, buckets.reduce((total, { counts }) => total + sum(counts), 0)]).toEqual([2, 5]);
  for (const { from, to, counts } of buckets) {
    expect((await parapet.list({ q: `after:${from} before:${to}` })).total).toBe(sum(counts));
  }
});

test("groups come largest first, and an incident on two hosts is in both", async ({
  parapet,
  upstream,
}) => {
  await upstream.addIncidents(2, {
    ...on("WS-2"),
    threatScore: 2,
    timestamp: "2026-03-01T00:00:00Z",
    rule: "A",
  });
  await upstream.addIncident({
    ...on("ws-2", "WS-1"),
    threatScore: 9,
    timestamp: "2026-03-02T00:00:00Z",
    rule: "B",
  });
  await upstream.addIncident({ ...on(), rule: null });
  await upstream.addIncident({ ...on("WS-1"), status: "closed" });
  await parapet.pass();
  const groups = (by: string, offset = 0) =>
    groupsOf(parapet.as(), servedIncidents, { q: "-status:closed", by, limit: 50, offset });

  expect(await groups("host")).toMatchObject({
    total: 2,
    ungrouped: 1,
    items: [
      {
        value: "WS-2",
        count: 3,
        counts: { low: 2, critical: 1 },
        latest: "2026-03-02T00:00:00.000Z",
      },
      { value: "WS-1", count: 1, counts: { critical: 1 } },
    ],
  });
  expect(await groups("rule", 1)).toMatchObject({
    total: 2,
    ungrouped: 1,
    items: [{ value: "B", count: 1 }],
  });
  await expect(groups("colour")).rejects.toMatchObject({ body: { status: 400, field: "by" } });
});
