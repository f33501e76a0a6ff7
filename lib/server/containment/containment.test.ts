import { expect } from "vitest";
import type { Operation } from "@/lib/model/operations/operation";
import { stepOperations } from "@/lib/model/operations/operation-steps";
import { DAY } from "@/lib/model/time/time";
import { approve, reject, retry } from "@/lib/server/core/operations/decisions";
import { servedOperations } from "@/lib/server/core/operations/list";
import { setSecurity } from "@/lib/server/people/security";
import { scansOf } from "@/lib/server/tasks/device-scans";
import { contain, infected } from "@/testing/containment";
import { deviceOf, onDevices } from "@/testing/devices";
import { test, type InProcess } from "@/testing/in-process";
import { admin, later, md5, outcomes, writes } from "@/testing/operations";
import { test as peopleTest } from "@/testing/people";
import { offerContainment } from "./offer";

/** An incident on a laptop, and one with the same file on each of the other devices. */
async function outbreak(parapet: InProcess, ...types: number[]) {
  const { upstream } = parapet;
  const laptop = await upstream.addDevice({ host_name: "FIN-LT-014", type: 2 });
  const incident = await upstream.addIncident(infected(laptop.id, "FIN-LT-014"));
  const others = [];
  for (const [index, type] of types.entries()) {
    const device = await upstream.addDevice({ host_name: `OTHER-${index}`, type });
    await upstream.addIncident(infected(device.id, `OTHER-${index}`));
    others.push(device);
  }
  await parapet.pass();
  const action = (command: string) => ({ entityId: laptop.id, command });
  return { laptop, others, incident, action };
}

const sent = async (parapet: InProcess) =>
  (await writes(parapet)).map(
    ({ path, body }) => (body as { command?: string }).command ?? path.split("/").at(-1),
  );
const steps = (operation: Operation) =>
  stepOperations(operation).map((step) => `${step.title}: ${outcomes(step).join()}`);

test("a containment isolates, then acts, then scans, and its device and incident show it", async ({
  parapet,
  upstream,
}) => {
  const { laptop, incident, action } = await outbreak(parapet);
  const actions = ["deleteFile", "isolate", "blockProcess", "deleteFile"].map(action);

  const operation = await contain(parapet.as(), incident, { devices: [laptop, laptop], actions });
  await parapet.pass();

  const done = await later(parapet, operation);
  expect(done).toMatchObject({
    title: "Isolate and scan 1 device, run 2 actions",
    state: "finished",
    approvalReason: null,
  });
  expect(steps(done)).toEqual([
    "Isolate 1 device: confirmed",
    "Stop process on FIN-LT-014: confirmed",
    "Delete file on FIN-LT-014: confirmed",
    "Scan 1 device: confirmed",
  ]);
  expect(await sent(parapet)).toEqual(["isolation", "blockProcess", "deleteFile", "immediatescan"]);
  expect((await writes(parapet))[1]?.body).toMatchObject({
    entityId: laptop.id,
    parameters: { md5 },
  });
  expect(await upstream.scans()).toHaveLength(1);
  expect(await deviceOf(parapet, laptop)).toMatchObject({
    isolation: "isolated",
    isolationRecord: { operationId: operation.id, reason: "It is spreading", until: null },
  });
  expect((await scansOf(parapet.as(), [laptop], 5)).items).toMatchObject([
    { operationId: operation.id, name: "Scan from Parapet" },
  ]);
  for (const { id } of [laptop, incident])
    expect((await parapet.page(servedOperations, { q: `target:${id}` })).total).toBe(1);
});

test("one server makes the whole wait, and an approval sends all of it", async ({ parapet }) => {
  const { laptop, others, incident, action } = await outbreak(parapet, 3);
  const request = { devices: [laptop, ...others], actions: [action("blockProcess")] };

  const operation = await contain(parapet.as(), incident, request);

  expect(await later(parapet, operation)).toMatchObject({
    state: "awaitingApproval",
    approvalReason: "It isolates a server.",
    options: { hashes: [md5] },
    counts: { pending: 5 },
  });
  expect(await sent(parapet)).toEqual([]);
  const waiting = async () => (await offerContainment(parapet.as(), incident)).waiting;
  expect(await waiting()).toMatchObject([
    { id: operation.id, requestedBy: "analyst@corp.example" },
  ]);

  await approve(parapet.as(admin), operation.id);
  await parapet.pass();

  expect(await waiting()).toEqual([]);
  expect((await later(parapet, operation)).counts.confirmed).toBe(5);
  expect(await sent(parapet)).toEqual(["isolation", "blockProcess", "immediatescan"]);
});

test("no step of a request that is rejected, or that lapses, is sent", async ({ parapet }) => {
  const { laptop, others, incident, action } = await outbreak(parapet, 3);
  const request = { devices: [laptop, ...others], actions: [action("deleteFile")] };
  const rejected = await contain(parapet.as(), incident, request);
  const expiredRequest = await contain(parapet.as(), incident, request);

  await reject(parapet.as(admin), rejected.id);

  for (const operation of [expiredRequest, rejected])
    expect((await later(parapet, operation, DAY)).counts.cancelled).toBe(5);
  expect(await sent(parapet)).toEqual([]);
});

test("isolations count together towards the 25, and a scan does not count", async ({ parapet }) => {
  const { laptop, others, incident, action } = await outbreak(parapet, ...Array(25).fill(1));
  const why = async (request: object) =>
    (await contain(parapet.as(), incident, request)).approvalReason;

  expect(await why({ devices: others })).toBeNull();
  expect(await why({ devices: [laptop, ...others] })).toBe("It isolates more than 25 devices.");
  expect(await why({ devices: others, actions: [action("isolate")] })).toBe(
    "It isolates more than 25 devices.",
  );

  // The timeline reads a list, where the many isolations must not hide the action.
  const [listed] = (await parapet.page(servedOperations, { q: '"1 action"' })).items;
  expect(stepOperations(listed!).map(({ targets }) => targets.length)).toEqual([20, 1, 20]);
});

peopleTest("the two-person rule holds for every step", async ({ parapet, admin, second }) => {
  const server = await parapet.upstream.addDevice({ type: 3 });
  const incident = await parapet.upstream.addIncident(infected(server.id, "SRV"));
  await parapet.pass();
  await setSecurity(admin, { twoPersonRule: true });

  const actions = [{ entityId: server.id, command: "deleteFile" }];
  for (const request of [{ devices: [server] }, { actions }]) {
    expect((await contain(second, incident, request)).approvalReason).toBe(
      "The two-person rule is on, and it acts on a server.",
    );
  }
});

test("a step that fails holds up no other, and a retry repeats only what failed", async ({
  parapet,
  upstream,
}) => {
  const { laptop, others, incident, action } = await outbreak(parapet, 1);
  await upstream.setQuirks({ unprocessedDevices: [others[0]!.id] });
  await upstream.setFault("error", { method: "POST", path: "/actions$", status: 400, times: 1 });
  const actions = [action("blockProcess"), action("deleteFile")];

  const first = await contain(parapet.as(), incident, { devices: [laptop, ...others], actions });
  await parapet.pass();

  expect(steps(await later(parapet, first))).toEqual([
    "Isolate 2 devices: confirmed,failed",
    "Stop process on FIN-LT-014: failed",
    "Delete file on FIN-LT-014: confirmed",
    "Scan 2 devices: confirmed,failed",
  ]);

  await upstream.setQuirks({ unprocessedDevices: [] });
  await upstream.clearCalls();
  const second = await retry(parapet.as(), first.id);
  await parapet.pass();

  expect(second.title).toBe("Isolate and scan 1 device, run 1 action");
  expect(steps(await later(parapet, second))).toEqual([
    "Isolate 1 device: confirmed",
    "Stop process on FIN-LT-014: confirmed",
    "Scan 1 device: confirmed",
  ]);
  expect((await writes(parapet)).map(({ body }) => body)).toMatchObject([
    { device_ids: [others[0]!.id] },
    { command: "blockProcess" },
    { device_ids: [others[0]!.id] },
  ]);
  expect((await parapet.page(servedOperations, { q: `target:${incident.id}` })).total).toBe(2);
});

test("a retry meets the approval rule for what is left", async ({ parapet, upstream }) => {
  const { others, incident, action } = await outbreak(parapet, 3);
  const request = { devices: others, actions: [action("deleteFile")] };
  const retried = async (path: string) => {
    await upstream.setFault("error", { method: "POST", path, status: 400, times: 1 });
    const { id } = await contain(parapet.as(admin), incident, request);
    await parapet.pass();
    return (await retry(parapet.as(), id)).approvalReason;
  };

  expect(await retried("/isolation$")).toBe("It isolates a server.");
  expect(await retried("/immediatescan$")).toBeNull();
});

test("a newer release supersedes the isolation, and the other steps go on", async ({ parapet }) => {
  const { laptop, incident, action } = await outbreak(parapet);
  const request = { devices: [laptop], actions: [action("deleteFile")], scan: null };
  const operation = await contain(parapet.as(), incident, request);
  parapet.advance(10);
  await onDevices(parapet.as(admin), "release", [laptop]);
  await parapet.pass();

  expect(outcomes(await later(parapet, operation))).toEqual(["cancelled", "confirmed"]);
  expect((await sent(parapet)).sort()).toEqual(["deleteFile", "noisolation"]);
});

test("a repeated request contains once", async ({ parapet }) => {
  const { laptop, incident } = await outbreak(parapet);
  const request = () => contain(parapet.as(), incident, { devices: [laptop] }, "key-1");

  const [first, second] = await Promise.all([request(), request()]);
  await parapet.pass();

  expect(second.id).toBe(first.id);
  expect(await sent(parapet)).toEqual(["isolation", "immediatescan"]);
});

test("a device that matches only by name is named so, and never becomes an action's entity", async ({
  parapet,
  upstream,
}) => {
  const namesake = await upstream.addDevice({ host_name: "FIN-LT-014", type: 2 });
  const incident = await upstream.addIncident(infected("entity-7", "FIN-LT-014"));
  await parapet.pass();
  const actions = ["isolate", "deleteFile"].map((command) => ({ entityId: "entity-7", command }));

  const operation = await contain(parapet.as(), incident, { devices: [namesake], actions });
  await parapet.pass();

  expect(operation.targets[0]?.label).toBe("FIN-LT-014 (matched by name)");
  expect((await writes(parapet)).map(({ body }) => body)).toMatchObject([
    { device_ids: [namesake.id] },
    { command: "deleteFile", entityId: "entity-7" },
    { device_ids: [namesake.id] },
  ]);
});

test("what does not belong to the incident is refused by name, and nothing is stored", async ({
  parapet,
  upstream,
}) => {
  const bystander = await upstream.addDevice();
  const { laptop, incident, action } = await outbreak(parapet);
  const otherFile = { ...action("deleteFile"), parameters: { md5: "0".repeat(32) } };
  const refusals: [object, RegExp][] = [
    [{}, /^devices: is empty, and so is actions/],
    [{ devices: [laptop, bystander] }, /^devices\.1: is neither one of this incident's devices/],
    [{ actions: [{ entityId: bystander.id, command: "isolate" }] }, /^actions\.0: is not one/],
    [{ actions: [action("isolate"), otherFile] }, /^actions\.1: is not one/],
    [{ actions: [action("unIsolate")] }, /^actions\.0: is not one/],
  ];

  for (const [request, message] of refusals)
    await expect(contain(parapet.as(), incident, request)).rejects.toThrow(message);
  expect((await parapet.page(servedOperations)).total).toBe(0);
});
