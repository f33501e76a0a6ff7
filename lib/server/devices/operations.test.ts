import { expect } from "vitest";
import { HOUR, MINUTE } from "@/lib/model/time/time";
import { deviceOf, onDevices } from "@/testing/devices";
import { test } from "@/testing/in-process";
import { act, admin, later, outcomes, writes } from "@/testing/operations";
import { labelledDevices } from "./plans";

test("an isolation goes from sent to confirmed device by device, and partial success shows as such", async ({
  parapet,
  upstream,
}) => {
  const targets = [
    await upstream.addDevice(),
    await upstream.addDevice({}, { offline: true }),
    await upstream.addDevice(),
  ];
  await upstream.setQuirks({ unprocessedDevices: [targets[2]!.id] });
  await parapet.pass();
  const options = {
    message: "Call the helpdesk",
    allowedPrograms: ["remote.exe"],
    hideAlert: false,
  };

  const operation = await onDevices(parapet.as(), "isolate", targets, { options });
  await parapet.pass();

  expect((await later(parapet, operation)).targets).toMatchObject([
    { outcome: "confirmed" },
    { outcome: "sent", detail: "The device is offline, and will act when it next connects." },
    { outcome: "failed", detail: expect.stringContaining("left this device out") },
  ]);
  expect((await writes(parapet)).map(({ body }) => body)).toEqual([
    {
      device_ids: targets.map(({ id }) => id),
      customized_message: "Call the helpdesk",
      exclusion_programs: ["remote.exe"],
      hide_customized_alert: false,
    },
  ]);
  expect(await deviceOf(parapet, targets[0]!)).toMatchObject({
    isolation: "isolated",
    isolationRecord: {
      by: "analyst@corp.example",
      reason: "Same file as the ransomware",
      until: null,
    },
  });
  expect((await deviceOf(parapet, targets[2]!)).isolationRecord).toBeNull();

  await parapet.pass(5 * HOUR);
  await upstream.setOnline(targets[1]!, true);
  await parapet.pass(5 * MINUTE);
  expect(outcomes(await later(parapet, operation, MINUTE))).toEqual([
    "confirmed",
    "confirmed",
    "failed",
  ]);
});

test("what the mirror held before is no confirmation", async ({ parapet, upstream }) => {
  const device = await upstream.addDevice();
  await parapet.pass();
  await upstream.setFault("html", { method: "GET", path: "/devices$" });

  const operation = await onDevices(parapet.as(admin), "release", [device]);
  await parapet.pass();

  expect(outcomes(await later(parapet, operation, HOUR))).toEqual(["sent"]);
});

test("each of the seven delays has its code, and a reboot is confirmed once it shows as requested", async ({
  parapet,
  upstream,
}) => {
  const devices = await upstream.addDevices(7);
  await parapet.pass();

  for (const [at, delayMinutes] of [0, 15, 30, 60, 120, 240, 480].entries()) {
    const operation = await onDevices(parapet.as(admin), "reboot", [devices[at]!], {
      options: { delayMinutes },
    });
    expect(outcomes(await later(parapet, operation))).toEqual(["confirmed"]);
  }

  expect((await writes(parapet)).map(({ body }) => body)).toMatchObject(
    [1, 2, 3, 4, 5, 6, 7].map((code) => ({ action_type: 1, count_down_type: code })),
  );
});

test("a configuration is confirmed on the devices that then show it, and fails on one left out", async ({
  parapet,
  upstream,
}) => {
  const devices = await upstream.addDevices(2);
  const configurations = await upstream.configurations();
  await upstream.setQuirks({ unprocessedDevices: [devices[1]!.id] });
  await parapet.pass();
  const assign = (type: number) =>
    onDevices(parapet.as(admin), "assignConfiguration", devices, {
      options: { configurationId: configurations.findLast((one) => one.type === type)?.id },
    });

  expect(outcomes(await later(parapet, await assign(2)))).toEqual(["confirmed", "failed"]);
  await expect(assign(3)).rejects.toMatchObject({
    body: { status: 400, field: "options.configurationId" },
  });
});

test("an answer that does not say which devices were processed leaves them unknown", async ({
  parapet,
  upstream,
}) => {
  const devices = await upstream.addDevices(2);
  await parapet.pass();
  await upstream.setFault("nullBody", { method: "POST", path: "isolation" });

  expect(outcomes(await later(parapet, await onDevices(parapet.as(), "isolate", devices)))).toEqual(
    ["unknown", "unknown"],
  );
});

test("an analyst isolates up to 25 workstations and laptops, and waits for all else", async ({
  parapet,
  upstream,
}) => {
  const ordinary = await upstream.addDevices(26, { type: 2 });
  const [server, odd] = [
    await upstream.addDevice({ type: 3 }),
    await upstream.addDevice({ type: 9 }),
  ];
  const one = ordinary.slice(0, 1);
  await parapet.pass();
  const why = async (...request: [string, typeof one | (typeof server)[], object?]) =>
    (await onDevices(parapet.as(), ...request)).approvalReason;

  expect(await why("isolate", ordinary.slice(1))).toBeNull();
  expect(await why("isolate", ordinary)).toBe("It isolates more than 25 devices.");
  expect(await why("isolate", [...one, server])).toBe("It isolates a server.");
  expect(await why("isolate", [odd])).toContain("unknown type");
  expect(await why("isolate", [{ ...odd, id: "not-mirrored" }])).toContain("unknown type");
  expect(await why("release", one)).toBe("It releases a device from isolation.");
  expect(await why("reboot", one, { options: { delayMinutes: 15 } })).toBe("It restarts a device.");
  expect((await onDevices(parapet.as({ role: "responder" }), "isolate", [server])).state).toBe(
    "running",
  );
});

test("the same rule holds from an incident, where only a match by id tells the type", async ({
  parapet,
  upstream,
}) => {
  const laptop = await upstream.addDevice({ type: 2, host_name: "LT-1" });
  const server = await upstream.addDevice({ type: 3 });
  const entities = {
    [laptop.id]: { type: "endpoint" },
    [server.id]: { type: "endpoint" },
    namesake: { type: "endpoint", name: "LT-1" },
  };
  const incident = await upstream.addIncident({ entities });
  await parapet.pass();

  const states = [];
  for (const entityId of Object.keys(entities))
    states.push(
      (await act(parapet.as(), incident, { command: "isolate", entityId, comment: "Beacon" }))
        .state,
    );
  await parapet.pass();
  await parapet.pass();

  expect(states).toEqual(["running", "awaitingApproval", "awaitingApproval"]);
  expect(await deviceOf(parapet, laptop)).toMatchObject({
    isolation: "isolated",
    isolationRecord: { reason: "Beacon" },
  });
});

test("a request tells whoever approves it which devices are servers", async ({
  parapet,
  upstream,
}) => {
  const devices = [await upstream.addDevice({ type: 3 }), await upstream.addDevice()];
  await parapet.pass();

  expect((await onDevices(parapet.as(), "isolate", devices)).targets).toMatchObject([
    { detail: "This is a server." },
    { detail: null },
  ]);
});

test("planning for many devices lets other requests in", async ({ parapet }) => {
  const account = parapet.north.accountId;
  const keys = Array.from({ length: 501 }, (_, index) => ({ account, id: `device-${index}` }));
  const order: string[] = [];

  setImmediate(() => order.push("another request"));
  await labelledDevices(parapet.as(), keys);
  order.push("plan");

  expect(order).toEqual(["another request", "plan"]);
});
