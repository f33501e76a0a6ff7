import { expect } from "vitest";
import { listQuery } from "@/lib/api/list-route";
import { deleteByIds } from "@/lib/db/engine/columns";
import { operationActor } from "@/lib/db/operations/operations";
import type { Person } from "@/lib/model/people/people";
import { HOUR, MINUTE, toIso } from "@/lib/model/time/time";
import { addPerson } from "@/lib/server/auth/people";
import { listPage } from "@/lib/server/core/lists/serve-list";
import { reject } from "@/lib/server/core/operations/decisions";
import { servedOperations } from "@/lib/server/core/operations/list";
import { ownNotices } from "@/lib/server/notifications/personal";
import { startWatching } from "@/lib/server/notifications/watcher";
import { deviceOf, hostsMatching, onDevices } from "@/testing/devices";
import { test as base, type InProcess } from "@/testing/in-process";
import { admin } from "@/testing/operations";
import { moveEnd } from "./isolations";

type Key = { account: string; id: string };

const test = base.extend<{ device: Key }>({
  device: async ({ parapet, upstream }, use) => {
    await addPerson(parapet.services, { ...admin, scope: "all" }, null);
    const device = await upstream.addDevice({ host_name: "WS-1" });
    await parapet.pass();
    await use(device);
  },
});

/** Lets this much time pass, and then a few polls more. */
async function wait(parapet: InProcess, milliseconds: number) {
  for (const step of [milliseconds, 5_000, 5_000]) await parapet.pass(step);
}

async function isolateForAnHour(
  parapet: InProcess,
  device: Key,
  onExpiry?: string,
  who: Partial<Person> = {},
) {
  await onDevices(parapet.as(who), "isolate", [device], {
    until: toIso(parapet.services.now() + HOUR),
    onExpiry,
  });
  await wait(parapet, 0);
}

const releases = async (parapet: InProcess) =>
  (await listPage(parapet.as(), servedOperations, listQuery.parse({ q: "kind:release" }))).items;

async function expectReminder(parapet: InProcess, device: Key, words: string) {
  expect(await deviceOf(parapet, device)).toMatchObject({
    isolation: "isolated",
    isolationRecord: { note: expect.stringContaining(words) },
  });
  expect(await hostsMatching(parapet, "overdue:true")).toEqual(["WS-1"]);
  expect(await releases(parapet)).toEqual([]);
}

test("by default the end is a reminder", async ({ parapet, device }) => {
  await isolateForAnHour(parapet, device);
  expect(await hostsMatching(parapet, "overdue:true")).toEqual([]);

  await wait(parapet, HOUR);

  await expectReminder(parapet, device, "reached its end");
});

test("a release at the end happens once, in the name of whoever isolated", async ({
  parapet,
  device,
}) => {
  await isolateForAnHour(parapet, device, "release");

  await wait(parapet, HOUR);
  await wait(parapet, MINUTE);

  expect(await releases(parapet)).toMatchObject([
    { requestedBy: "analyst@corp.example", targets: [{ outcome: "confirmed" }] },
  ]);
  const [release] = await releases(parapet);
  expect(await operationActor(parapet.services.db, release?.id ?? "")).toEqual({ kind: "clock" });
  expect(await deviceOf(parapet, device)).toMatchObject({
    isolation: "none",
    isolationRecord: null,
  });
});

test("an end that is extended comes later, and an analyst cannot bring it forward", async ({
  parapet,
  device,
}) => {
  await isolateForAnHour(parapet, device, "release");
  const { now } = parapet.services;

  await expect(moveEnd(parapet.as(), device, now() + MINUTE)).rejects.toThrow(
    "before the present end",
  );
  await moveEnd(parapet.as(), device, now() + 3 * HOUR);

  await wait(parapet, 2 * HOUR);
  expect(await releases(parapet)).toEqual([]);
  await wait(parapet, HOUR);
  expect(await releases(parapet)).toHaveLength(1);
});

test("isolating again voids the end", async ({ parapet, device }) => {
  await isolateForAnHour(parapet, device, "release");
  await onDevices(parapet.as(admin), "isolate", [device]);

  await wait(parapet, 0);
  await wait(parapet, HOUR);

  expect(await releases(parapet)).toEqual([]);
  expect((await deviceOf(parapet, device)).isolationRecord).toMatchObject({
    by: admin.email,
    until: null,
  });
});

test("a release elsewhere voids the end, even if the device is then isolated there", async ({
  parapet,
  upstream,
  device,
}) => {
  await isolateForAnHour(parapet, device, "release");
  await upstream.changeDevice(device, { isolation_state: 0 });
  await wait(parapet, 5 * MINUTE);
  await upstream.changeDevice(device, { isolation_state: 1 });

  await wait(parapet, HOUR);

  expect(await releases(parapet)).toEqual([]);
  expect(await deviceOf(parapet, device)).toMatchObject({
    isolation: "isolated",
    isolationRecord: null,
  });
});

test("a release that is more than an hour late turns into a reminder", async ({
  parapet,
  device,
}) => {
  await isolateForAnHour(parapet, device, "release");

  await wait(parapet, 2 * HOUR + MINUTE);

  await expectReminder(parapet, device, "within an hour");
});

test("so does one of a device with a newer open incident, even one not yet polled whose own time is earlier", async ({
  parapet,
  upstream,
  device,
}) => {
  await isolateForAnHour(parapet, device, "release");
  await upstream.addIncident({
    timestamp: toIso(Date.now() - 3 * MINUTE),
    entities: { [device.id]: { type: "endpoint" } },
  });

  await wait(parapet, HOUR);

  await expectReminder(parapet, device, "newer open incident");
});

test("an older open incident does not hold it, and incidents that cannot be read do", async ({
  parapet,
  upstream,
  device,
}) => {
  await upstream.addIncident({ entities: { [device.id]: { type: "endpoint" } } });
  await parapet.pass();
  await isolateForAnHour(parapet, device, "release");
  await upstream.setFault("html", { path: "/incidents$" });

  await wait(parapet, HOUR);
  expect(await releases(parapet)).toEqual([]);

  await upstream.clearFaults();
  await wait(parapet, MINUTE);
  expect(await releases(parapet)).toHaveLength(1);
});

test("an analyst cannot end an admin's isolation by isolating again with an end", async ({
  parapet,
  device,
}) => {
  await isolateForAnHour(parapet, device, "remind", admin);
  await isolateForAnHour(parapet, device, "release");

  await wait(parapet, HOUR);

  expect(await releases(parapet)).toMatchObject([{ state: "awaitingApproval" }]);
  expect(await deviceOf(parapet, device)).toMatchObject({
    isolation: "isolated",
    isolationRecord: { note: "Its release is waiting for an admin's approval." },
  });

  await reject(parapet.as(admin), (await releases(parapet))[0]!.id);
  expect((await deviceOf(parapet, device)).isolationRecord?.note).toBe("Its release was rejected.");
});

test("an end in the past, or a release with no end, is refused", async ({ parapet, device }) => {
  for (const end of [{ until: "2020-01-01T00:00:00Z" }, { onExpiry: "release" }]) {
    await expect(onDevices(parapet.as(), "isolate", [device], end)).rejects.toMatchObject({
      body: { status: 400, field: "until" },
    });
  }
});

test("a device that is newer than the mirror keeps its end too", async ({
  parapet,
  upstream,
  device,
}) => {
  const newcomer = await upstream.addDevice();

  await isolateForAnHour(parapet, { ...device, id: newcomer.id }, "release", admin);
  await wait(parapet, HOUR);

  expect(await releases(parapet)).toMatchObject([
    { targets: [{ id: newcomer.id, outcome: "confirmed" }] },
  ]);
});

test("a release that fails says so, and why", async ({ parapet, upstream, device }) => {
  await isolateForAnHour(parapet, device, "release");
  await upstream.setQuirks({ unprocessedDevices: [device.id] });

  await wait(parapet, HOUR);

  expect((await deviceOf(parapet, device)).isolationRecord?.note).toMatch(
    /^Its release failed\. The vendor left this device out\./,
  );
});

/** As the sync does once it believes that the device is gone. */
async function dropFromMirror({ services: { db } }: InProcess, { account, id }: Key) {
  await deleteByIds(db, "devices", account, [id]);
  await db.deleteFrom("mirrorRecords").where("id", "=", id).execute();
}

test("a device that the mirror has dropped is still released", async ({ parapet, device }) => {
  await isolateForAnHour(parapet, device, "release");
  await dropFromMirror(parapet, device);

  await wait(parapet, HOUR);
  await wait(parapet, MINUTE);

  expect(await releases(parapet)).toMatchObject([
    { targets: [{ label: "WS-1", outcome: "confirmed" }] },
  ]);
});

test("the end of one that the upstream has dropped is announced", async ({
  parapet,
  upstream,
  device,
}) => {
  await startWatching(parapet.services);
  await isolateForAnHour(parapet, device, "release");
  await upstream.removeDevice(device);
  await dropFromMirror(parapet, device);

  await wait(parapet, HOUR + 2 * MINUTE);

  expect((await ownNotices(parapet.as(admin))).items).toMatchObject([
    {
      title: "Isolation due to end: WS-1",
      text: "The vendor no longer lists this device, so it may still be isolated. Isolated by analyst@corp.example. Reason: Same file as the ransomware",
    },
  ]);
});
