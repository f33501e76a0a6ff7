import { expect } from "vitest";
import { eventEntries } from "@/lib/db/investigation/device-timeline";
import { updateSyncState } from "@/lib/db/sync/sync-states";
import { DAY, MINUTE } from "@/lib/model/time/time";
import { postureTest as test } from "@/testing/in-process";
import { daysAgo } from "@/testing/times";
import { eventWithRecord, servedEvents } from "./list";

const SYNC = 15 * MINUTE;

test("all 19 types are in one list, each once however often it is read, and an id is its type's own", async ({
  parapet,
  upstream,
}) => {
  const device = await upstream.addDevice({ host_name: "FIN-1" });
  await parapet.pass();
  expect(await parapet.page(servedEvents)).toMatchObject({ total: 0, incomplete: [] });

  for (let type = 1; type <= 19; type += 1) await upstream.addEvent(device, type);
  await upstream.addEvent(device, 1, {
    event_id: 77,
    hash: "AB12CD",
    path: "C:\\Users\\Zoë\\a.exe",
  });
  await upstream.addEvent(device, 2, { event_id: 77, hash: "ab12cd", item_name: "Toolbar/Acme" });
  await parapet.pass(SYNC);
  await parapet.pass(SYNC);

  const { total, facets } = await parapet.page(servedEvents, { facets: "type" });
  expect(total).toBe(21);
  expect(facets?.type?.filter(({ count }) => count > 0)).toHaveLength(19);
  const ids = async (q: string) =>
    (await parapet.page(servedEvents, { q })).items.map(({ id }) => id).sort();
  expect(await ids("hash:Ab12Cd")).toEqual(["malware-77", "pup-77"]);
  expect(await ids("users\\zoe")).toEqual(["malware-77"]);
  expect(await ids("toolbar/acme")).toEqual(["pup-77"]);
  expect(await ids("host:fin-1")).toHaveLength(21);
});

test("history outlasts the upstream's seven days, and a late report is found by the daily read of the week", async ({
  parapet,
  upstream,
}) => {
  const device = await upstream.addDevice();
  await upstream.addEvent(device, 1, { item_name: "Early", date: daysAgo(6).slice(0, 19) });
  await parapet.pass();
  await upstream.addEvent(device, 1, { item_name: "Late", date: daysAgo(3).slice(0, 19) });

  await parapet.pass(SYNC);
  await parapet.pass(SYNC);
  const names = async () => (await parapet.page(servedEvents)).items.map(({ name }) => name);
  expect(await names()).toEqual(["Early"]);

  await parapet.pass(DAY);
  expect(await names()).toEqual(["Late", "Early"]);
});

test("an answer cut off at 3,000 is flagged, and a device's own events are then read by its host name", async ({
  parapet,
  upstream,
}) => {
  await upstream.setQuirks({ skipStopsAt3000: true });
  const quiet = await upstream.addDevice({ host_name: "QUIET-1" });
  await upstream.addEvent(quiet, 12, { security_event_date: daysAgo(0.5) });
  await upstream.addEvents(await upstream.addDevice({ host_name: "NOISY-1" }), 12, 3_001);
  await parapet.pass();
  await upstream.clearCalls();

  expect(await parapet.page(servedEvents)).toMatchObject({
    total: 3_000,
    incomplete: [
      {
        reason: expect.stringContaining(
          "at most 3,000 events of a type, and had more of: Tracking cookie",
        ),
      },
    ],
  });
  for (const q of [`device:${quiet.id}`, "host:quiet-1"]) {
    expect(await parapet.page(servedEvents, { q })).toMatchObject({ total: 1, incomplete: [] });
  }
  expect(await upstream.calls()).toMatchObject([{ query: { hostname: "UVVJRVQtMQ==" } }]);
  expect((await parapet.page(servedEvents, { q: "host:noisy-1" })).incomplete).toMatchObject([
    { reason: "Some of this device's events are missing. It has more than the vendor gives." },
  ]);
});

test("a cut-off export stays flagged for as long as its hole is in the kept events", async ({
  parapet,
}) => {
  const { db, now } = parapet.services;
  await parapet.pass();
  const reasonsAfter = async (days: number, q = "") => {
    const key = { account: parapet.north.accountId, resource: "events", part: "pass" } as const;
    const own = { types: { malware: { readAt: now(), cutAt: now() - days * DAY } } };
    await updateSyncState(db, key, { memory: JSON.stringify({ own }) });
    await parapet.pass(SYNC);
    return (await parapet.page(servedEvents, { q })).incomplete.map(({ reason }) => reason);
  };

  expect(await reasonsAfter(399)).toEqual([expect.stringContaining("This concerns: Malware.")]);
  expect(await reasonsAfter(8, "after:9d")).toHaveLength(1);
  expect(await reasonsAfter(8, "after:7d")).toEqual([]);
  expect(await reasonsAfter(401)).toEqual([]);
});

test("more than seven days without a read leave a hole that is flagged", async ({ parapet }) => {
  await parapet.pass();
  await parapet.pass(8 * DAY);

  expect((await parapet.page(servedEvents)).incomplete).toMatchObject([
    { reason: expect.stringContaining("This concerns: every type.") },
  ]);
});

test("a type that fails is named, holds up no other, and is caught up with", async ({
  parapet,
  upstream,
}) => {
  const device = await upstream.addDevice();
  await upstream.addEvent(device, 4, { date: daysAgo(5).slice(0, 19) });
  await upstream.addEvent(device, 19);
  await upstream.setFault("error", { path: "securityevents/4/", status: 403 });
  await parapet.pass();
  expect(await parapet.page(servedEvents)).toMatchObject({
    total: 1,
    incomplete: [{ reason: expect.stringContaining("These could not be read: Exploit.") }],
  });

  await upstream.clearFaults();
  await parapet.pass(SYNC);
  expect(await parapet.page(servedEvents)).toMatchObject({ total: 2, incomplete: [] });
});

test.for([
  [{ refuseTopAbove: 100 }, 230, false],
  [{ largestPage: 100 }, 230, false],
  [{ largestPage: 70, eventTotalIsTrue: true }, 230, false],
  [{ refuseTopAbove: 0 }, 230, false],
  [{ refuseTopAbove: 100, ignoreCursor: true }, 100, true],
] as const)(
  "with %j, the export's pages give %i of 230",
  async ([quirks, total, isFlagged], { parapet, upstream }) => {
    await upstream.addEvents(await upstream.addDevice(), 12, 230);
    await upstream.setQuirks(quirks);
    await parapet.pass();

    const page = await parapet.page(servedEvents);
    expect([page.total, page.incomplete.length > 0]).toEqual([total, isFlagged]);
  },
);

test("every spelling of an empty export is empty", async ({ parapet, upstream }) => {
  for (const emptyExport of ["object", "total", "nothing"] as const) {
    await upstream.setQuirks({ emptyExport });
    await parapet.pass(SYNC);
    expect(await parapet.page(servedEvents)).toMatchObject({ total: 0, incomplete: [] });
  }
});

test.for([
  ["html", 4, "Exploit"],
  ["cutOff", 1, "Malware"],
] as const)(
  "a type whose answer cannot be read holds up no other (%s)",
  async ([fault, code, label], { parapet, upstream }) => {
    await upstream.addEvent(await upstream.addDevice(), 19);
    await upstream.setFault(fault, { path: `securityevents/${code}/` });
    await parapet.pass();

    expect(await parapet.page(servedEvents)).toMatchObject({
      total: 1,
      incomplete: [{ reason: expect.stringContaining(`These could not be read: ${label}.`) }],
    });
  },
);

test("an event with no device id is on its device, and antivirus events are found by its address", async ({
  parapet,
  upstream,
}) => {
  const device = await upstream.addDevice({ host_name: "OLD-1", ip_address: "10.9.8.7" });
  const other = await upstream.addDevice({ host_name: "OLD-2" });
  await upstream.addEvent(device, 1, { event_id: 5, device_id: null, host_name: "old-1" });
  await upstream.addEvent(device, 6);
  await upstream.addEvent(other, 2, { host_name: "OLD-1" });
  await parapet.pass();

  const types = async (q: string) =>
    (await parapet.page(servedEvents, { q })).items.map(({ type }) => type).sort();
  expect(await types(`device:${device.id}`)).toEqual(["malware", "virus"]);
  expect(await types(`-device:${device.id}`)).toEqual(["pup"]);
  expect(await types("address:10.9.8.7")).toEqual(["virus"]);
  const subject = { ...device, hostName: "OLD-1" };
  const stretch = { before: undefined, limit: 9 };
  expect(await eventEntries(parapet.services.db, subject, stretch)).toHaveLength(2);
  expect(await eventWithRecord(parapet.as(), { ...device, id: "malware-5" })).toMatchObject({
    deviceId: null,
    likelyDeviceId: device.id,
  });
});
