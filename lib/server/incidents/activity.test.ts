import { expect } from "vitest";
import { incidentActivity, logState } from "@/lib/db/activity/activity";
import { DAY, HOUR, MINUTE } from "@/lib/model/time/time";
import { approve } from "@/lib/server/core/operations/decisions";
import { rederiveJob } from "@/lib/server/core/sync/rederive";
import { scheduleJob } from "@/lib/db/jobs/jobs";
import { storyOf, wholeLog } from "@/testing/activity";
import { onDevices } from "@/testing/devices";
import { test, type InProcess } from "@/testing/in-process";
import { admin, bulk, closeAll, later, outcomes } from "@/testing/operations";
import { enrolled } from "@/testing/people";
import { daysAgo } from "@/testing/times";
import { liveIncident } from "./detail";
import { mirroredIncidents } from "./mirror";
import { changeIncident } from "./triage";

const created = "created by vendor";
const me = "analyst@corp.example";

async function mirrored(parapet: InProcess, members = {}) {
  const key = await parapet.upstream.addIncident({ summary: "Beacon", threatScore: 5, ...members });
  await parapet.pass();
  return key;
}

test("each change by a person is one entry, however often it is read back", async ({ parapet }) => {
  const { db } = parapet.services;
  const key = await mirrored(parapet);
  const ana = await enrolled(parapet, "ana", "analyst");
  for (const change of [
    { status: "viewed" },
    { assignee: "ana@corp.example" },
    { assignee: "ana@corp.example" },
    { comment: "Looking" },
    { status: "closed", disposition: "benign", comment: "Our scanner" },
    { status: "closed", disposition: "duplicate" },
    { status: "new" },
  ] as const) {
    await changeIncident(ana, key, change);
    await parapet.pass();
    await liveIncident(ana, key);
  }
  await parapet.pass(HOUR);

  const entries = await incidentActivity(db, key);
  expect(entries.map(({ kind, facts }) => [kind, facts.disposition, facts.before])).toEqual([
    ["incident.created", null, undefined],
    ["incident.changed", null, { status: "new" }],
    ["incident.assigned", null, { assignee: null }],
    ["incident.commented", null, undefined],
    ["incident.closed", "benign", { status: "viewed", disposition: null }],
    ["incident.changed", "duplicate", { disposition: "benign" }],
    ["incident.reopened", null, { status: "closed", disposition: "duplicate" }],
  ]);
  for (const { by } of entries.slice(1))
    expect(by).toEqual({ kind: "person", name: "ana@corp.example" });
});

test("each change at the vendor is one entry, with the incident as it was then", async ({
  parapet,
  upstream,
}) => {
  const { db } = parapet.services;
  const key = await mirrored(parapet);
  for (const members of [{ threatScore: 9 }, { summary: "Renamed", status: "closed" }]) {
    await upstream.changeIncident(key, members);
    await parapet.pass();
  }
  await upstream.addComment(key, "Not ours");
  await liveIncident(parapet.as(), key);
  await upstream.setStatus(key, "new");
  await parapet.pass();
  await upstream.removeIncident(key);
  for (let pass = 0; pass < 4; pass += 1) await parapet.pass(HOUR);

  expect(await storyOf(db, key)).toEqual(
    ["created", "changed", "closed", "commented", "reopened", "closed"].map(
      (kind) => `${kind} by vendor`,
    ),
  );
  expect((await incidentActivity(db, key)).map(({ facts }) => facts)).toMatchObject([
    { status: "new", severity: "medium", summary: "Beacon" },
    { severity: "critical", before: { severity: "medium", threatScore: 5 }, contentChanged: true },
    { status: "closed", summary: "Renamed", before: { status: "new" }, contentChanged: true },
    { commentId: expect.any(String) },
    { status: "new", before: { status: "closed" } },
    { status: "closed", gone: true },
  ]);
});

test("the list's first word on an incident is a change, and a detail, deriving again or naming its device is none", async ({
  parapet,
  upstream,
}) => {
  const { db, jobs, now } = parapet.services;
  await parapet.pass();
  // A detail has no summary and no rule, and this one is read before any list has it.
  const key = await upstream.addIncident({ entities: { late: { type: "endpoint" } } });
  await liveIncident(parapet.as(), key);
  await parapet.pass();
  await liveIncident(parapet.as(), key);
  await upstream.addDevice({ device_id: "late", host_name: "LATE" });
  jobs.define([rederiveJob(parapet.services, mirroredIncidents)]);
  await scheduleJob(db, { kind: "incidents.rederive", subject: key.account }, now());
  await parapet.pass(HOUR);

  expect((await parapet.list()).items).toMatchObject([{ hosts: ["LATE"] }]);
  expect(await storyOf(db, key)).toEqual([created, "changed by vendor"]);
});

test("a write that the vendor refused is no entry, and one whose answer was lost is its sender's", async ({
  parapet,
  upstream,
}) => {
  const { db } = parapet.services;
  const [refused, lost] = [await mirrored(parapet), await mirrored(parapet)];
  await upstream.setFault("error", { method: "PATCH", status: 400 });
  await expect(changeIncident(parapet.as(), refused, { status: "closed" })).rejects.toThrow();
  await upstream.clearFaults();
  await parapet.pass();
  expect(await storyOf(db, refused)).toEqual([created]);
  await upstream.setStatus(refused, "closed");

  await upstream.setFault("errorAfterEffect", { method: "PATCH", status: 500 });
  const operation = await closeAll(parapet.as(), [lost]);
  for (let pass = 0; pass < 3; pass += 1) await parapet.pass();

  expect(outcomes(await later(parapet, operation))).toEqual(["confirmed"]);
  expect(await storyOf(db, refused)).toEqual([created, "closed by vendor"]);
  expect(await storyOf(db, lost)).toEqual([created, `closed by ${me}`]);
  expect((await incidentActivity(db, lost))[1]?.facts.disposition).toBe("falsePositive");
});

test("a bulk change is one entry for each incident, between its operation's own", async ({
  parapet,
}) => {
  const targets = [await mirrored(parapet), await mirrored(parapet)];
  const assignee = (await enrolled(parapet, "ana", "analyst")).actor.email;
  const assign = { kind: "assign", targets, options: { assignee }, reason: "Hers" };
  await later(parapet, await bulk(parapet.as(), assign));
  await later(parapet, await closeAll(parapet.as(), targets));

  const log = await wholeLog(parapet.services.db);
  expect(log.slice(2).map(({ kind }) => kind)).toEqual([
    ...["operation.requested", "incident.assigned", "incident.assigned", "operation.ended"],
    ...["operation.requested", "incident.closed", "incident.closed", "operation.ended"],
  ]);
  for (const key of targets) {
    const story = await storyOf(parapet.services.db, key);
    expect(story).toEqual([created, `assigned by ${me}`, `closed by ${me}`]);
  }
});

test("an operation that spans accounts has entries in each, with who approved it", async ({
  parapet,
  upstream,
}) => {
  await parapet.connect(parapet.harbour);
  const account = parapet.harbour.accountId;
  const devices = [await upstream.addDevice(), await upstream.addDevice({ account })];
  await parapet.pass();
  const { id } = await onDevices(parapet.as(), "reboot", devices, {
    options: { delayMinutes: 15 },
  });
  await approve(parapet.as(admin), id);
  await parapet.pass();

  const log = await wholeLog(parapet.services.db);
  expect(log).toHaveLength(6);
  expect(log.filter((entry) => entry.account === account)).toMatchObject([
    { kind: "operation.requested", by: { name: me }, facts: { state: "awaitingApproval" } },
    { kind: "operation.approved", by: { name: admin.email }, facts: { state: "running" } },
    {
      kind: "operation.ended",
      by: { kind: "clock" },
      facts: { kind: "reboot", state: "finished" },
    },
  ]);
});

test("what a first sync finds is backfill, its old comments are no entries, and a later change is live", async ({
  parapet,
  upstream,
}) => {
  const key = await upstream.addIncident({
    timestamp: daysAgo(3),
    comments: [{ id: "old", comment: "Seen", creationTime: daysAgo(2) }],
  });
  await parapet.pass();
  expect((await liveIncident(parapet.as(), key)).comments).toHaveLength(1);
  await upstream.setStatus(key, "closed");
  await parapet.pass();

  const story = await storyOf(parapet.services.db, key);
  expect(story).toEqual(["created by vendor (backfill)", "closed by vendor"]);
});

test("the feed keeps 90 days, and an incident keeps its entries for as long as it is kept", async ({
  parapet,
}) => {
  const { db } = parapet.services;
  const [open, closed] = [await mirrored(parapet), await mirrored(parapet)];
  await later(parapet, await closeAll(parapet.as(), [closed]));
  await parapet.pass(89 * DAY);
  expect(await logState(db)).toMatchObject({ head: 5, trimmedThrough: 0 });
  await changeIncident(parapet.as(), open, { status: "viewed" });

  await parapet.pass(DAY + MINUTE);
  expect(await logState(db)).toMatchObject({ head: 6, trimmedThrough: 5 });
  expect((await wholeLog(db)).map(({ position }) => position)).toEqual([1, 2, 4, 6]);

  await parapet.pass(311 * DAY);
  expect(await storyOf(db, closed)).toEqual([]);
  expect(await storyOf(db, open)).toEqual([created, `changed by ${me}`]);
});
