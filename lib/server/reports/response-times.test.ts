import { expect } from "vitest";
import { responseTimesQuery } from "@/lib/api/reports/response-times";
import { inTransaction } from "@/lib/db/engine/database";
import { saveClocks } from "@/lib/db/incidents/clock-rows";
import { defaultProfile } from "@/lib/model/accounts/profile";
import { meet, newClock, withDueTimes } from "@/lib/model/incidents/clock";
import type { Person } from "@/lib/model/people/people";
import { timesSearch, type ResponseTimesPage } from "@/lib/model/reports/response-times";
import { DAY, HOUR, MINUTE, toIso } from "@/lib/model/time/time";
import { changeIncident } from "@/lib/server/incidents/triage";
import { test, type InProcess } from "@/testing/in-process";
import { admin, closeAll } from "@/testing/operations";
import { serveResponseTimes } from "./response-times";

const serve = (parapet: InProcess, query: object, person?: Partial<Person>) =>
  serveResponseTimes(parapet.as(person), responseTimesQuery.parse(query));
const read = async (...args: Parameters<typeof serve>) =>
  (await serve(...args)) as ResponseTimesPage;

const times = (count: number, median: number | null, p90: number | null, missed = 0) => ({
  count,
  median: median && median * 60,
  p90: p90 && p90 * 60,
  missed,
});
const none = times(0, null, null);

const [ana, ben] = ["ana@corp.example", "ben@corp.example"];
const start = Math.floor(Date.now() / DAY) * DAY - 10 * DAY;
const period = { from: toIso(start), to: toIso(start + 3 * DAY) };

interface Handled {
  /** Hours after the start of the period. */
  at: number;
  severity: "critical" | "high";
  assignee?: string;
  /** Minutes after detection. */
  acknowledged?: number;
  closed?: number;
  closedBy?: string | null;
  inBulk?: true;
  inHarbour?: true;
  hasClock?: false;
}

// Critical has 15 and 240 minutes, and high has 60 and 1,440.
const example: Handled[] = [
  { at: 0, severity: "critical", assignee: ana, acknowledged: 5, closed: 60 },
  { at: 1, severity: "critical", assignee: ana, acknowledged: 15, closed: 240 },
  { at: 2, severity: "critical", assignee: ben, acknowledged: 20, closed: 300 },
  { at: 3, severity: "critical", assignee: ben, acknowledged: 10 },
  { at: 4, severity: "critical" },
  // One bulk close, at hour 26.5, which also acknowledges all three.
  { at: 24, severity: "high", acknowledged: 150, closed: 150, inBulk: true },
  { at: 25, severity: "high", acknowledged: 90, closed: 90, inBulk: true },
  { at: 26, severity: "high", acknowledged: 30, closed: 30, inBulk: true },
  { at: 27, severity: "high", closed: 1, closedBy: "rule" },
  // The vendor dropped this one.
  { at: 28, severity: "high", closed: 2, closedBy: null },
  { at: 29, severity: "high", assignee: ana, acknowledged: 40, closed: 600, inHarbour: true },
  { at: 30, severity: "high", hasClock: false },
  { at: -0.001, severity: "critical" },
  { at: 72, severity: "critical" },
];

/** The first sync gives them no clocks, so that each can be given the past that it is to have. */
async function handle(parapet: InProcess, incidents: Handled[]) {
  const { db } = parapet.services;
  const keys = [];
  for (const { at, severity, inHarbour } of incidents) {
    keys.push(
      await parapet.upstream.addIncident({
        account: (inHarbour ? parapet.harbour : parapet.north).accountId,
        threatScore: severity === "critical" ? 10 : 7,
        timestamp: toIso(start + at * HOUR),
      }),
    );
  }
  await parapet.connect(parapet.harbour);
  await parapet.pass();
  for (const [index, { account, id }] of keys.entries()) {
    const {
      at,
      severity,
      assignee,
      acknowledged,
      closed,
      closedBy = ana,
      ...rest
    } = incidents[index]!;
    if (rest.hasClock === false) continue;
    const detected = start + at * HOUR;
    const act = (minutes: number, by: string | null) => ({ at: detected + minutes * MINUTE, by });
    let clock = withDueTimes(newClock(detected), defaultProfile, severity);
    if (acknowledged) clock = meet(clock, defaultProfile, "acknowledge", act(acknowledged, ana));
    if (closed) clock = meet(clock, defaultProfile, "close", act(closed, closedBy));
    await inTransaction(db, "test", (trx) =>
      saveClocks(trx, account, new Map([[id, clock]]), Date.now()),
    );
    if (rest.inBulk)
      await db.updateTable("incidentClocks").set({ closedIn: "7" }).where("id", "=", id).execute();
    if (assignee) {
      const copies = { assignee, assigneeKey: assignee };
      await db.updateTable("incidents").set(copies).where("id", "=", id).execute();
    }
  }
}

test("the figures equal a worked example, and each count opens its incidents", async ({
  parapet,
}) => {
  await handle(parapet, example);
  const [north, harbour] = [parapet.north.accountId, parapet.harbour.accountId];
  const row = (
    count: number,
    acknowledge: object,
    close: object,
    missed = 0,
    closedByRules = 0,
  ) => ({
    count,
    acknowledge,
    close,
    missed,
    closedByRules,
  });
  // Acknowledged in 5, 10, 15 and 20 minutes, and closed in 60, 240 and 300.
  const critical = row(5, times(4, 12.5, 20, 2), times(3, 240, 300, 3), 3);
  // Acknowledged in 40 and 150, and closed in 150 and 600.
  const high = row(6, times(2, 95, 150, 2), times(2, 375, 600), 2, 1);
  const inNorth = row(10, times(5, 15, 150, 4), times(4, 195, 300, 3), 5, 1);

  expect(await read(parapet, { ...period, by: "severity" })).toEqual({
    ...period,
    by: "severity",
    items: [
      { key: "critical", ...critical },
      { key: "high", ...high },
    ],
    overall: row(11, times(6, 17.5, 150, 4), times(5, 240, 600, 3), 5, 1),
    trend: [critical, high, row(0, none, none)].map((figures, day) => ({
      from: toIso(start + day * DAY),
      to: toIso(start + (day + 1) * DAY),
      ...figures,
    })),
    stepDays: 1,
    withoutClock: 1,
    asOf: expect.any(String),
    incomplete: [],
  });
  expect((await read(parapet, period)).items).toEqual([
    { key: harbour, ...row(1, times(1, 40, 40), times(1, 600, 600)) },
    { key: north, ...inNorth },
  ]);
  expect((await read(parapet, { ...period, by: "assignee" })).items).toEqual([
    { key: ana, ...row(3, times(3, 15, 40), times(3, 240, 600)) },
    { key: ben, ...row(2, times(2, 15, 20, 1), times(1, 300, 300, 2), 2) },
    { key: "none", ...row(6, times(1, 150, 150, 3), times(1, 150, 150, 1), 3, 1) },
  ]);

  for (const by of ["account", "assignee", "severity"] as const) {
    for (const item of (await read(parapet, { ...period, by })).items) {
      for (const count of ["count", "missed", "closedByRules"] as const) {
        const q = timesSearch(count, period, { by, key: item.key });
        expect((await parapet.list({ q })).total, q).toBe(item[count]);
      }
    }
  }
  expect((await parapet.list({ q: timesSearch("withoutClock", period) })).total).toBe(1);
  expect((await parapet.list({ q: "clock:onTime" })).total).toBe(6);

  const limited = { scope: [north] };
  const own = await read(parapet, period, limited);
  expect(own).toMatchObject({ items: [{ key: north }], overall: inNorth });
  expect(own.trend.map(({ count }) => count)).toEqual([5, 5, 0]);
  expect((await read(parapet, { ...period, account: north })).overall).toEqual(inNorth);
  await expect(serve(parapet, { account: harbour }, limited)).rejects.toMatchObject({
    body: { status: 404 },
  });

  const csv = (await serve(parapet, { ...period, format: "csv" }, limited)) as Response;
  expect((await csv.text()).split("\r\n")).toEqual([
    "account,from,to,count,acknowledgeCount,acknowledgeMedianSeconds,acknowledgeP90Seconds,acknowledgeMissed,closeCount,closeMedianSeconds,closeP90Seconds,closeMissed,missed,closedByRules,accountName",
    `${north},${period.from},${period.to},10,5,900,9000,4,4,11700,18000,3,5,1,Northmill`,
    "",
  ]);
});

test("the 90th percentile of ten times is the ninth, and a long trend is by week", async ({
  parapet,
}) => {
  const minutes = [7, 1, 10, 3, 9, 2, 8, 4, 6, 5];
  await handle(
    parapet,
    minutes.map((acknowledged) => ({ at: 0, severity: "high", acknowledged })),
  );

  const { overall, trend, stepDays } = await read(parapet, { from: toIso(start - 42 * DAY) });

  expect(overall.acknowledge).toEqual(times(10, 5.5, 9));
  expect([stepDays, trend.map(({ count }) => count)]).toEqual([7, [0, 0, 0, 0, 0, 0, 10, 0]]);
});

test("people's work shows by default, with a bulk close as one time", async ({
  parapet,
  upstream,
}) => {
  await parapet.pass();
  const arrive = () => upstream.addIncident({ threatScore: 10, timestamp: toIso(Date.now()) });
  const [single, ...bulk] = [await arrive(), await arrive(), await arrive()];
  await parapet.pass();
  parapet.advance(10 * MINUTE);
  await changeIncident(parapet.as(admin), single, { status: "closed" });
  parapet.advance(20 * MINUTE);
  await closeAll(parapet.as(admin), bulk);
  await parapet.pass();

  const { count, acknowledge, close, missed } = (await read(parapet, {})).overall;

  expect([count, acknowledge.count, close.count, missed]).toEqual([3, 2, 2, 2]);
  expect([close.median!, close.p90!].map((seconds) => Math.floor(seconds / 60))).toEqual([20, 30]);
});

test("a bad period is refused, and an account that was not read is named", async ({ parapet }) => {
  const refusals: [object, string, string][] = [
    [{ from: "yesterday" }, "from", "must be written as"],
    [{ to: "2026-02-30" }, "to", "must be written as"],
    [{ from: period.to, to: period.from }, "to", "must be after the start"],
    [{ from: "2024-01-01", to: "2025-01-01" }, "to", "at most 366 days"],
  ];
  for (const [query, field, cause] of refusals) {
    await expect(serve(parapet, query)).rejects.toMatchObject({
      body: { status: 400, field, detail: expect.stringContaining(cause) },
    });
  }
  expect(await read(parapet, {})).toMatchObject({
    items: [],
    asOf: null,
    incomplete: [{ account: parapet.north.accountId, firstRead: true }],
  });
});
