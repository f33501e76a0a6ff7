import { expect } from "vitest";
import { incidentActivity } from "@/lib/db/activity/activity";
import { findIncident } from "@/lib/db/incidents/incidents";
import type { RecordKey } from "@/lib/model/lists/list";
import { HOUR, MINUTE, toIso } from "@/lib/model/time/time";
import { patchProfile } from "@/testing/accounts";
import { contain, infected } from "@/testing/containment";
import { onDevices } from "@/testing/devices";
import { test, type InProcess } from "@/testing/in-process";
import { act, admin, closeAll } from "@/testing/operations";
import { enrolled } from "@/testing/people";
import { changeIncident } from "./triage";

const stored = async ({ services }: InProcess, key: RecordKey) =>
  (await findIncident(services.db, "all", key))!;

/** Its next target, and the minutes from detection to it. */
async function due(parapet: InProcess, key: RecordKey) {
  const { timestamp, dueAt, dueTarget } = await stored(parapet, key);
  return dueAt && [dueTarget, Math.round((Date.parse(dueAt) - Date.parse(timestamp!)) / MINUTE)];
}

async function arrive(parapet: InProcess, more: object = {}) {
  await parapet.pass();
  // The simulator's clock does not move with the test's.
  const timestamp = toIso(Date.now());
  const key = await parapet.upstream.addIncident({ threatScore: 10, timestamp, ...more });
  await parapet.pass();
  return key;
}

test("an incident is due to be acknowledged, then to be closed, and then not at all", async ({
  parapet,
}) => {
  await enrolled(parapet, "analyst", "analyst");
  const key = await arrive(parapet);
  expect(await due(parapet, key)).toEqual(["acknowledge", 15]);
  expect(await parapet.ids({ q: "acknowledged:false due:soon" })).toEqual([key.id]);

  const taken = await changeIncident(parapet.as(), key, { assignee: "analyst@corp.example" });
  expect(taken).toMatchObject({ acknowledgedBy: "analyst@corp.example", closedAt: null });
  expect(await due(parapet, key)).toEqual(["close", 240]);
  expect(await parapet.ids({ q: "acknowledged:true due:later" })).toEqual([key.id]);

  parapet.advance(10 * MINUTE);
  expect(await changeIncident(parapet.as(admin), key, { status: "closed" })).toMatchObject({
    acknowledgedAt: taken.acknowledgedAt,
    acknowledgedBy: "analyst@corp.example",
    closedBy: "admin@corp.example",
    dueAt: null,
  });
  expect(await parapet.ids({ q: "closedBy:Admin@corp.example" })).toEqual([key.id]);
  expect(await parapet.ids({ q: "closedBy:rule" })).toEqual([]);
});

type Response = (parapet: InProcess, key: RecordKey, device: RecordKey) => Promise<unknown>;
const responses: Record<string, Response> = {
  "a comment": (parapet, key) => changeIncident(parapet.as(admin), key, { comment: "On it" }),
  "a status": (parapet, key) => changeIncident(parapet.as(admin), key, { status: "viewed" }),
  "an action": (parapet, key, { id }) =>
    act(parapet.as(admin), key, { command: "isolate", entityId: id, comment: "Now" }),
  "a containment": (parapet, key, device) => contain(parapet.as(admin), key, { devices: [device] }),
  "a scan": (parapet, key, device) =>
    onDevices(parapet.as(admin), "scan", [device], { incidentId: key.id }),
};

test.for(Object.keys(responses))(
  "%s acknowledges an incident, but not while the vendor refuses it",
  async (name, { parapet, upstream }) => {
    const device = await upstream.addDevice({ host_name: "FIN-LT-014", type: 2 });
    const key = await arrive(parapet, infected(device.id, "FIN-LT-014"));
    const respond = () => responses[name]!(parapet, key, { account: key.account, id: device.id });

    for (const method of ["POST", "PATCH"])
      await upstream.setFault("error", { method, status: 403 });
    await respond().catch(() => {});
    await parapet.pass();
    expect((await stored(parapet, key)).acknowledgedAt).toBeNull();

    await upstream.clearFaults();
    await respond();
    await parapet.pass();
    expect((await stored(parapet, key)).acknowledgedBy).toBe("admin@corp.example");
  },
);

test("a scan names only an incident that exists", async ({ parapet, upstream }) => {
  const { account, id } = await upstream.addDevice({});
  await expect(
    onDevices(parapet.as(admin), "scan", [{ account, id }], { incidentId: "nothing" }),
  ).rejects.toMatchObject({ body: { status: 400, field: "incidentId" } });
});

test("work at the vendor counts from when it was done, and a rising score is no work", async ({
  parapet,
  upstream,
}) => {
  const closed = await arrive(parapet);
  const commented = await arrive(parapet);
  const risen = await arrive(parapet, { threatScore: 7 });
  expect(await due(parapet, risen)).toEqual(["acknowledge", 60]);
  await upstream.setStatus(closed, "closed");
  await upstream.addComment(commented, "Called Finance", "night.shift");
  await upstream.changeIncident(risen, { threatScore: 10 });

  await parapet.pass(HOUR);

  const { lastUpdateTime, ...clock } = await stored(parapet, closed);
  expect(clock).toMatchObject({ acknowledgedBy: "vendor", closedBy: "vendor" });
  expect(clock.closedAt).toBe(lastUpdateTime);
  expect((await stored(parapet, commented)).acknowledgedBy).toBe("night.shift");
  expect(await due(parapet, risen)).toEqual(["acknowledge", 15]);
  const kinds = (await incidentActivity(parapet.services.db, commented)).map(({ kind }) => kind);
  expect(kinds).not.toContain("incident.targetMissed");
});

test("the time for which an incident was closed does not count", async ({ parapet }) => {
  const key = await arrive(parapet);
  parapet.advance(HOUR);
  await changeIncident(parapet.as(), key, { status: "closed" });
  parapet.advance(10 * HOUR);

  const reopened = await changeIncident(parapet.as(admin), key, { status: "new" });

  expect(reopened).toMatchObject({ acknowledgedBy: "analyst@corp.example", closedBy: null });
  expect(await due(parapet, key)).toEqual(["close", 14 * 60]);
});

test("what the first sync finds has no clock, whatever happens to it later", async ({
  parapet,
  upstream,
}) => {
  const timestamp = toIso(Date.now() - HOUR);
  const old = await upstream.addIncident({ threatScore: 7, timestamp });
  const seen = await upstream.addIncident({ threatScore: 10, timestamp, status: "viewed" });
  await parapet.pass();
  await upstream.changeIncident(old, { threatScore: 10 });
  await patchProfile(parapet.as(admin), { targets: { critical: { acknowledgeMinutes: 1 } } });
  await parapet.pass();

  expect(await parapet.ids({ q: "-due:none" })).toEqual([]);
  expect(await parapet.ids({ q: "acknowledged:true" })).toEqual([seen.id]);
  expect(await changeIncident(parapet.as(), old, { status: "closed" })).toMatchObject({
    closedBy: "analyst@corp.example",
    dueAt: null,
  });
});

test("a time in the future starts the clock when the incident is first seen", async ({
  parapet,
}) => {
  const key = await arrive(parapet, { timestamp: toIso(Date.now() + 2 * HOUR) });
  expect(await due(parapet, key)).toEqual(["acknowledge", -105]);
});

test("counts follow the time alone, and either order has what is not due last", async ({
  parapet,
}) => {
  const low = await arrive(parapet, { threatScore: 2 });
  const high = await arrive(parapet, { threatScore: 7 });
  const urgent = await arrive(parapet);
  const counts = async () => {
    const { total, facets } = await parapet.list({ q: "due:overdue", facets: "due" });
    return [total, facets!.due!.map(({ value, count }) => `${value} ${count}`).join(", ")];
  };
  expect(await counts()).toEqual([0, "overdue 0, soon 2, later 0, none 1"]);

  await parapet.pass(20 * MINUTE);

  expect(await counts()).toEqual([1, "overdue 1, soon 1, later 0, none 1"]);
  expect(await parapet.ids({ sort: "dueAt", limit: 1 })).toEqual([urgent.id, high.id, low.id]);
  expect(await parapet.ids({ sort: "-dueAt", limit: 1 })).toEqual([high.id, urgent.id, low.id]);
});

test("new targets move the due times of open incidents in that account", async ({ parapet }) => {
  const medium = await arrive(parapet, { threatScore: 5 });
  const urgent = await arrive(parapet);

  const targets = { critical: null, medium: { closeMinutes: 90 } };
  await patchProfile(parapet.as(admin), { targets });

  expect(await due(parapet, medium)).toEqual(["close", 90]);
  expect(await due(parapet, urgent)).toBeNull();
});

test("a bulk close is kept as one, with the seconds that each incident took", async ({
  parapet,
}) => {
  const keys = [await arrive(parapet), await arrive(parapet)];
  parapet.advance(10 * MINUTE);
  const operation = await closeAll(parapet.as(admin), keys);
  await parapet.pass();

  const rows = await parapet.services.db.selectFrom("incidentClocks").selectAll().execute();
  expect(rows.map((row) => [row.closedIn, Math.floor(row.closeSeconds! / 60)])).toEqual([
    [operation.id, 10],
    [operation.id, 10],
  ]);
});
