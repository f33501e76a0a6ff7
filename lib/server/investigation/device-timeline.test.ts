import fc from "fast-check";
import { expect } from "vitest";
import { getDeviceTimeline } from "@/lib/api/investigation";
import type { DeviceEntry } from "@/lib/model/investigation/device-timeline";
import type { RecordKey } from "@/lib/model/lists/list";
import type { Person } from "@/lib/model/people/people";
import { MINUTE, SECOND, toIso } from "@/lib/model/time/time";
import { contain, infected } from "@/testing/containment";
import { onDevices } from "@/testing/devices";
import { postureTest, test, type InProcess } from "@/testing/in-process";
import { act, admin } from "@/testing/operations";
import { timelineOfDevice } from "./device-timeline";

const timelineOf = (parapet: InProcess, key: RecordKey, query = {}, person?: Partial<Person>) =>
  timelineOfDevice(parapet.as(person), key, getDeviceTimeline.query.parse(query));

const on = ({ id }: { id: string }, name?: string) => ({
  entities: { [id]: { type: "endpoint", name } },
});
const nameOf = ({ kind, id }: DeviceEntry) => `${kind} ${id}`;

postureTest(
  "pages of any size give every entry once, newest first, however many share a moment",
  async ({ parapet, upstream }) => {
    const device = await upstream.addDevice({ host_name: "FIN-1" });
    await parapet.pass();
    const start = Math.floor(Date.now() / SECOND) * SECOND - MINUTE;
    const planned = fc.record({
      kind: fc.constantFrom("incident", "event", "operation", "scan"),
      time: fc.constantFrom(start, start + SECOND, start + 2 * SECOND),
      prefix: fc.constantFrom("a", "B", "é", "_", "😀", "\uff5e"),
    });
    const entries = fc.sample(planned, { seed: 10, numRuns: 36 });
    for (const [index, { kind, time, prefix }] of entries.entries()) {
      const then = { ...parapet.as(admin), now: () => time };
      if (kind === "incident")
        await upstream.addIncident({ ...on(device), id: prefix + index, timestamp: toIso(time) });
      else if (kind === "event")
        await upstream.addEvent(device, 1, { date: toIso(time).slice(0, 19) });
      else await onDevices(then, kind === "scan" ? kind : "isolate", [device]);
    }
    await parapet.pass(15 * MINUTE);

    const whole = (await timelineOf(parapet, device)).items;
    expect(whole.map(({ kind, timestamp }) => `${timestamp} ${kind}`).sort()).toEqual(
      entries.map(({ kind, time }) => `${toIso(time)} ${kind}`).sort(),
    );
    const times = whole.map(({ timestamp }) => timestamp);
    expect(times).toEqual(times.toSorted().reverse());

    const limits = fc.array(fc.integer({ min: 1, max: 9 }), { minLength: 1, maxLength: 4 });
    const kinds = fc.constantFrom(undefined, undefined, "incident", "event", "operation", "scan");
    const paging = fc.asyncProperty(limits, kinds, async (sizes, kind) => {
      const names: string[] = [];
      let cursor: string | undefined;
      do {
        const limit = sizes[names.length % sizes.length];
        const page = await timelineOf(parapet, device, { kind, limit, cursor });
        expect(page.items).not.toEqual([]);
        names.push(...page.items.map(nameOf));
        cursor = page.nextCursor ?? undefined;
      } while (cursor);
      expect(names).toEqual(
        whole.filter((entry) => (kind ?? entry.kind) === entry.kind).map(nameOf),
      );
    });
    await fc.assert(paging, { seed: 10, numRuns: 25 });
  },
);

test("it holds what concerns this device, with the outcome on it, and nothing from another account", async ({
  parapet,
  upstream,
}) => {
  await parapet.connect(parapet.harbour);
  const device = await upstream.addDevice({ host_name: "FIN-1" });
  const other = await upstream.addDevice({ host_name: "FIN-2" });
  const account = parapet.harbour.accountId;
  const twin = await upstream.addDevice({ device_id: device.id, host_name: "FIN-1", account });
  const entities = { ...on(device, "FIN-1").entities, ...on(other, "FIN-2").entities };
  const shared = await upstream.addIncident({ id: "shared", entities });
  await upstream.addIncident({ id: "by-name", ...on({ id: "x" }, "fin-1.corp.example") });
  await upstream.addIncident({ id: "theirs", account, ...on(twin, "FIN-1") });
  await parapet.pass();
  for (const { id: entityId } of [device, other])
    await act(parapet.as(admin), shared, { command: "isolate", entityId });
  await onDevices(parapet.as(admin), "reboot", [twin], { options: { delayMinutes: 15 } });
  await onDevices(parapet.as(admin), "scan", [device, twin]);
  await onDevices(parapet.as(), "reboot", [other, device], { options: { delayMinutes: 15 } });
  await parapet.pass();
  const titles = async (person?: Partial<Person>) =>
    (await timelineOf(parapet, device, {}, person)).items
      .map((entry) =>
        "operation" in entry ? `${entry.title}: ${entry.operation.state}` : entry.id,
      )
      .sort();

  const own = ["Isolate FIN-1: finished", "Reboot: awaitingApproval", "by-name", "shared"];
  expect(await titles({ scope: [device.account] })).toEqual(own);
  expect(await titles()).toEqual(
    own.toSpliced(2, 0, "Scan from Parapet · Critical areas: finished"),
  );
  expect((await timelineOf(parapet, device, { kind: "scan" })).items).toMatchObject([
    { taskId: expect.any(String) },
  ]);
});

test("it says what has not been read and what the person may not see, and refuses a strange cursor", async ({
  parapet,
  upstream,
}) => {
  const device = await upstream.addDevice();
  await upstream.addIncident(on(device));
  await parapet.pass();

  expect(await timelineOf(parapet, device)).toMatchObject({
    items: [{ kind: "incident" }],
    withheld: [],
    incomplete: [{ kind: "event", reason: "Not all events have been read yet." }],
  });
  expect(await timelineOf(parapet, device, {}, { role: "helpdesk" })).toEqual({
    items: [],
    nextCursor: null,
    withheld: ["scan", "operation", "incident", "event"],
    incomplete: [],
  });
  await expect(timelineOf(parapet, device, { cursor: "e30" })).rejects.toThrow("cursor");
  await expect(timelineOf(parapet, { ...device, id: "nobody" })).rejects.toThrow("no device");
});

test("a containment is on each of its devices' timelines with the steps that concern that device", async ({
  parapet,
  upstream,
}) => {
  const first = await upstream.addDevice({ host_name: "FIN-1" });
  const second = await upstream.addDevice({ host_name: "FIN-2" });
  const incident = await upstream.addIncident(infected(first.id, "FIN-1"));
  await upstream.addIncident(infected(second.id, "FIN-2"));
  await parapet.pass();
  const actions = [{ command: "deleteFile", entityId: first.id }];
  await contain(parapet.as(admin), incident, { devices: [first, second], actions });
  const specsOn = async (device: RecordKey) =>
    (await timelineOf(parapet, device)).items.flatMap((entry) =>
      "operation" in entry ? (entry.kind === "scan" ? entry.kind : entry.title) : [],
    );

  expect(await specsOn(first)).toEqual(["scan", "Delete file on FIN-1", "Isolation"]);
  expect(await specsOn(second)).toEqual(["scan", "Isolation"]);
});
