import { expect } from "vitest";
import { addSchedule } from "@/lib/api/schedules";
import { DAY, HOUR, MINUTE, toIso } from "@/lib/model/time/time";
import { addPerson } from "@/lib/server/auth/people";
import { scheduleSync } from "@/lib/server/core/sync/schedule";
import { setSecurity } from "@/lib/server/people/security";
import { createSchedule } from "@/lib/server/schedules/changes";
import { mirroredResources } from "@/lib/server/start/resources";
import { onDevices } from "@/testing/devices";
import { type InProcess } from "@/testing/in-process";
import { critical, hook, settle, test, toldTo } from "@/testing/notifications";
import { admin, unlinked } from "@/testing/operations";
import { approveOldest, enrolled } from "@/testing/people";
import { daysAgo } from "@/testing/times";
import { attentionOf, ownNotices } from "./personal";

const enrolAdmin = ({ services }: InProcess) =>
  addPerson(services, { ...admin, scope: "all" }, null);

test("the first sync announces nothing, and a critical incident after it is announced once", async ({
  parapet,
  upstream,
}) => {
  await upstream.addIncident(critical(parapet, "Backlog", { timestamp: daysAgo(0.01) }));
  await settle(parapet);
  expect(await toldTo(parapet)).toEqual([]);

  const incident = await upstream.addIncident(critical(parapet, "Ransomware", unlinked));
  await upstream.addIncident(critical(parapet, "Only high", { threatScore: 8, ...unlinked }));
  await upstream.addIncident(critical(parapet, "Closed already", { status: "closed" }));
  await settle(parapet);
  await upstream.changeIncident(incident, { summary: "Ransomware, renamed" });
  await settle(parapet);
  await settle(parapet, HOUR);

  expect((await toldTo(parapet)).sort()).toEqual([
    "Critical incident: Ransomware",
    "Not acknowledged in time: Only high",
    "Not acknowledged in time: Ransomware, renamed",
  ]);
  expect(await attentionOf(parapet.as())).toEqual({
    criticalIncidents: 2,
    waitingRequests: 0,
    rulesPaused: false,
  });
  expect(await toldTo(parapet, { role: "helpdesk" })).toEqual([]);
  expect(await toldTo(parapet, { scope: [parapet.harbour.accountId] })).toEqual([]);
  const { through } = await ownNotices(parapet.as());
  expect(await ownNotices(parapet.as(), through)).toMatchObject({ total: 0, through });
});

test("a critical incident is announced after the clock was set back", async ({
  parapet,
  upstream,
}) => {
  await settle(parapet);
  await settle(parapet, -2 * HOUR);

  await upstream.addIncident(critical(parapet, "Ransomware"));
  await settle(parapet);

  expect(await toldTo(parapet)).toEqual(["Critical incident: Ransomware"]);
});

test("neither a newly connected account nor an old incident that a later pass finds is news", async ({
  parapet,
  upstream,
}) => {
  await settle(parapet);
  await upstream.addIncident(
    critical(parapet, "In Harbour", { account: parapet.harbour.accountId }),
  );
  await upstream.addIncident(critical(parapet, "Old", { timestamp: daysAgo(3) }));
  parapet.advance(1_000);
  await parapet.connect(parapet.harbour);
  await scheduleSync(
    parapet.services.db,
    [parapet.north.accountId],
    parapet.services.now(),
    mirroredResources,
  );
  await settle(parapet);

  expect((await parapet.list()).total).toBe(2);
  expect(await toldTo(parapet)).toEqual([]);
});

test("an open incident that becomes critical is announced, however old", async ({
  parapet,
  upstream,
}) => {
  const incident = await upstream.addIncident({
    summary: "Slow",
    threatScore: 5,
    timestamp: daysAgo(3),
  });
  await settle(parapet);
  await upstream.changeIncident(incident, { threatScore: 9 });
  await settle(parapet);

  expect((await ownNotices(parapet.as())).items).toMatchObject([
    { title: "Critical incident: Slow", text: expect.stringContaining("It has become critical.") },
  ]);
});

test("a request that spans accounts is told only to approvers and webhooks that have them all", async ({
  parapet,
  upstream,
  receiver,
}) => {
  const [north, harbour] = [parapet.north.accountId, parapet.harbour.accountId];
  await parapet.connect(parapet.harbour);
  const devices = [await upstream.addDevice(), await upstream.addDevice({ account: harbour })];
  await settle(parapet);
  await hook(parapet, receiver, { accounts: [north] });
  await hook(parapet, receiver, { events: ["syncStopped"] });
  await hook(parapet, receiver, { accounts: [north, harbour] });

  await onDevices(parapet.as(), "reboot", devices, { options: { delayMinutes: 15 } });
  await settle(parapet);
  await settle(parapet);

  const title = "Waiting for approval: Reboot 2 devices in 15 minutes";
  expect(receiver.titles()).toEqual([title]);
  expect(await toldTo(parapet)).toEqual([title]);
  expect((await attentionOf(parapet.as(admin))).waitingRequests).toBe(1);
  const requesterPromoted = { role: "admin" } as const;
  for (const person of [
    { ...admin, scope: [north] },
    { email: "other@corp.example" },
    requesterPromoted,
  ]) {
    expect(await toldTo(parapet, person)).toEqual([]);
    expect((await attentionOf(parapet.as(person))).waitingRequests).toBe(0);
  }
});

test("a change that waits for a second admin is told once, to those who could approve it", async ({
  parapet,
}) => {
  const first = await enrolled(parapet, "first", "admin");
  const second = await enrolled(parapet, "second", "admin");
  await setSecurity(first, { twoPersonRule: true });
  await setSecurity(first, { twoPersonRule: false });
  await settle(parapet);
  await settle(parapet);

  expect((await ownNotices(second)).items).toMatchObject([
    { title: "Waiting for approval: Switch off the two-person rule", path: "/settings/people" },
  ]);
  expect((await attentionOf(second)).waitingRequests).toBe(1);
  const limited = { ...admin, scope: [parapet.north.accountId] };
  for (const person of [first.actor, limited, { email: "other@corp.example" }]) {
    expect(await toldTo(parapet, person)).toEqual([]);
    expect((await attentionOf(parapet.as(person))).waitingRequests).toBe(0);
  }

  await approveOldest(second);
  expect((await attentionOf(second)).waitingRequests).toBe(0);
});

test("an isolation is announced at its end, unless Parapet releases it then", async ({
  parapet,
  upstream,
}) => {
  await enrolAdmin(parapet);
  const kept = await upstream.addDevice({ host_name: "KEPT" });
  const freed = await upstream.addDevice({ host_name: "FREED" });
  await settle(parapet);
  const until = toIso(parapet.services.now() + HOUR);
  await onDevices(parapet.as(admin), "isolate", [kept], { until, onExpiry: "remind" });
  await onDevices(parapet.as(admin), "isolate", [freed], { until, onExpiry: "release" });
  await settle(parapet);
  expect(await toldTo(parapet)).toEqual([]);

  for (const step of [HOUR, 5_000, 5_000, 5 * MINUTE]) await settle(parapet, step);

  expect(await toldTo(parapet)).toEqual(["Isolation due to end: KEPT"]);
});

test("a schedule is announced when its scan reaches no device, and when it is missed", async ({
  parapet,
  upstream,
}) => {
  await enrolAdmin(parapet);
  await upstream.addDevice();
  await settle(parapet);
  for (const [name, inHours] of [
    ["Fine", 1],
    ["Refused", 2],
    ["Slept through", 3],
  ] as const) {
    const at = toIso(parapet.services.now() + inHours * HOUR);
    await createSchedule(
      parapet.as(admin),
      addSchedule.body.parse({ name, q: "", at, timeZone: "UTC" }),
    );
  }

  await settle(parapet, HOUR);
  await upstream.setFault("error", { method: "POST", path: "scan", status: 400 });
  for (const step of [HOUR, 5_000, 8 * HOUR, 5_000]) await settle(parapet, step);

  expect(await toldTo(parapet)).toEqual([
    "Schedule failed: Refused",
    "Schedule missed: Slept through",
  ]);
  expect(await toldTo(parapet, { role: "analyst" })).toEqual([]);
});

test("a stopped sync is announced once for each outage, and not after Parapet's own pause", async ({
  parapet,
  upstream,
}) => {
  const stopped = "The sync of incidents has stopped";
  async function minutes(...steps: number[]) {
    for (const step of steps) await settle(parapet, step * MINUTE);
  }
  await minutes(0, 60, 3);
  await upstream.setFault("error", { status: 400 });
  await minutes(2, 1.5);
  expect(await toldTo(parapet)).toEqual([]);

  await minutes(2, 20, 20);
  expect(await toldTo(parapet)).toEqual([stopped]);

  await upstream.clearFaults();
  await minutes(6);
  await upstream.setFault("error", { status: 400 });
  await minutes(4, 2);
  expect(await toldTo(parapet)).toEqual([stopped, stopped]);
});

test("an account that never worked has not stopped", async ({ parapet, upstream }) => {
  await upstream.setFault("error", { status: 400 });
  for (const step of [0, HOUR, HOUR]) await settle(parapet, step);

  expect(await toldTo(parapet)).toEqual([]);
});

test("notices are kept for four weeks", async ({ parapet, upstream }) => {
  await settle(parapet);
  for (const [summary, days] of [
    ["First", 2],
    ["Second", 27],
    ["Third", 0],
  ] as const) {
    await upstream.addIncident(critical(parapet, summary));
    await settle(parapet);
    await settle(parapet, days * DAY);
  }

  const kept = await parapet.services.db
    .selectFrom("notices")
    .select("title")
    .where("event", "=", "criticalIncident")
    .orderBy("at")
    .execute();
  expect(kept).toEqual([
    { title: "Critical incident: Second" },
    { title: "Critical incident: Third" },
  ]);
});
