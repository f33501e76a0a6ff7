import { expect } from "vitest";
import { detectionQuery } from "@/lib/model/overview/overview";
import { DAY } from "@/lib/model/time/time";
import { servedEvents } from "@/lib/server/events/list";
import { postureTest as test } from "@/testing/in-process";
import { daysAgo } from "@/testing/times";
import { detectionsOf } from "./detections";
import { overviewOf } from "./overview";

const ofType = <Item extends { type: string }>(items: Item[], ...types: string[]) =>
  items.filter(({ type }) => types.includes(type));

test.for([false, true])(
  "detections are counted for the period and equal their lists (other spellings: %s)",
  async (otherCounterNames, { parapet, upstream }) => {
    await upstream.setQuirks({ otherCounterNames });
    const device = await upstream.addDevice();
    await upstream.addEvent(device, 1, { was_run: true, accessed_data: true });
    await upstream.addEvent(device, 1, { was_run: true, date: daysAgo(3).slice(0, 19) });
    await upstream.addEvent(device, 1, { date: daysAgo(20).slice(0, 19) });
    await upstream.addEvent(device, 9, { security_event_date: daysAgo(20) });
    for (const type of [2, 3, 4, 6, 9, 18, 19]) await upstream.addEvent(device, type);
    await parapet.pass();

    const week = await overviewOf(parapet.as(), { days: 7 });
    const once = ["pup", "exploit", "blockedProgram", "phishing", "networkAttack"];
    expect(week).toMatchObject({ difference: null, incomplete: [] });
    expect(ofType(week.detections, "malware")).toMatchObject([
      { count: 2, ran: 2, reachedData: 1, devices: 1 },
    ]);
    expect(
      ofType(week.detections, ...once, "virus", "indicatorOfAttack").map(({ count }) => count),
    ).toEqual([1, 1, 1, 1, 1, 1, 1]);
    expect(
      (
        await parapet.page(servedEvents, {
          q: detectionQuery("malware", "reachedData", week.since),
        })
      ).total,
    ).toBe(1);

    const day = await detectionsOf(parapet.as(), { days: 1 });
    expect(ofType(day.items, "malware", ...once).map(({ count }) => count)).toEqual([
      1, 1, 1, 1, 1, 1,
    ]);

    const month = await overviewOf(parapet.as(), { days: 30 });
    expect(ofType(month.detections, "malware")).toMatchObject([{ count: 3, listed: { count: 2 } }]);
    expect(month.difference).toContain("gives only seven days of events");
  },
);

test("what needs attention is summed from the mirror without a call, and ranks the accounts", async ({
  parapet,
  upstream,
}) => {
  const [north, harbour] = [parapet.north.accountId, parapet.harbour.accountId];
  await parapet.connect(parapet.harbour);
  const ours = await upstream.addDevice(
    { host_name: "PC" },
    { protection: { accumulated_protection_status: 2 } },
  );
  const theirs = await upstream.addDevice({ host_name: "PC", account: harbour });
  await upstream.addUnmanagedDevice({ visible: true });
  await upstream.addIncidents(2, {
    account: harbour,
    threatScore: 9,
    entities: { [theirs.id]: { type: "endpoint" } },
  });
  await upstream.addIncident({
    threatScore: 10,
    status: "closed",
    timestamp: daysAgo(9),
    entities: {},
  });
  await upstream.addEvent(ours, 1);
  await parapet.pass();
  await upstream.clearCalls();

  const overview = await overviewOf(parapet.as(), { days: 7 });

  expect(overview).toMatchObject({
    attention: {
      criticalIncidents: 2,
      approvals: 0,
      overdueIsolations: 0,
      unprotectedDevices: 1,
      unmanagedDevices: 1,
    },
    accounts: [{ account: harbour }, { account: north, attention: { criticalIncidents: 0 } }],
    affectedDevices: [
      { account: harbour, hostName: "PC", incidents: 2, events: 0 },
      { account: north, hostName: "PC", incidents: 0, events: 1 },
    ],
  });
  expect(overview.incidents?.flatMap(({ counts }) => counts.critical ?? [])).toEqual([2]);
  expect(await upstream.calls()).toEqual([]);
  expect(
    (await overviewOf(parapet.as({ scope: [north] }), { days: 7 })).attention.criticalIncidents,
  ).toBe(0);
});

test("an account that cannot be read is named, and no sum that lacks it is a zero", async ({
  parapet,
  upstream,
}) => {
  const harbour = parapet.harbour.accountId;
  await parapet.connect(parapet.harbour);
  await upstream.addEvent(await upstream.addDevice(), 1);
  await upstream.setFault("error", { account: harbour, path: "endpoint-security", status: 403 });
  await parapet.pass();

  const overview = await overviewOf(parapet.as(), { days: 1 });

  expect(overview).toMatchObject({
    attention: { criticalIncidents: 0, unprotectedDevices: null, unmanagedDevices: null },
    cards: {
      criticalIncidents: { incomplete: [] },
      detections: { incomplete: [{ account: harbour }] },
    },
  });
  expect(ofType(overview.detections, "malware", "pup")).toMatchObject([
    { count: 1 },
    { count: null },
  ]);
});

test("one failing call marks only its own card", async ({ parapet, upstream }) => {
  await upstream.setFault("error", { path: "/licenses", status: 400 });
  await parapet.pass();

  const { cards, endingLicences } = await overviewOf(parapet.as(), { days: 7 });

  expect(endingLicences).toBeNull();
  expect(
    Object.entries(cards).flatMap(([name, card]) => (card.incomplete.length > 0 ? name : [])),
  ).toEqual(["endingLicences"]);
});

test("a licence is shown from 30 days before its end, and after it", async ({ parapet }) => {
  const expires = `${new Date().getUTCFullYear() + 1}-06-30T00:00:00.000Z`;
  await parapet.pass();
  const endingAfter = async (days: number) => {
    await parapet.pass(Date.parse(expires) + days * DAY - parapet.services.now());
    return (await overviewOf(parapet.as(), { days: 1 })).endingLicences;
  };

  expect(await endingAfter(-31)).toEqual([]);
  expect(await endingAfter(-29)).toMatchObject([{ amount: 250, expires }]);
  expect(await endingAfter(1)).toMatchObject([{ amount: null, expires }]);
});
