import { expect } from "vitest";
import { HOUR, MINUTE, toIso } from "@/lib/model/time/time";
import { moveEnd } from "@/lib/server/devices/isolations";
import { setSecurity } from "@/lib/server/people/security";
import { deviceOf, onDevices } from "@/testing/devices";
import { act } from "@/testing/operations";
import { test } from "@/testing/people";
import { approve } from "./decisions";
import { servedOperations } from "./list";

const onServer = "The two-person rule is on, and it acts on a server.";

test("anyone waits to act on a server or on more than 25 devices, but not to scan", async ({
  parapet,
  upstream,
  admin,
  second,
}) => {
  const laptops = await upstream.addDevices(26, { type: 2 });
  const [server, odd] = [
    await upstream.addDevice({ type: 3 }),
    await upstream.addDevice({ type: 9 }),
  ];
  const incident = await upstream.addIncident({ entities: { [server.id]: { type: "endpoint" } } });
  await parapet.pass();
  await setSecurity(admin, { twoPersonRule: true });
  const why = async (kind: string, targets: typeof laptops, more?: object) =>
    (await onDevices(admin, kind, targets, more)).approvalReason;

  expect(await why("release", laptops.slice(1))).toBeNull();
  expect(await why("release", laptops)).toBe(
    "The two-person rule is on, and it acts on more than 25 devices.",
  );
  expect(await why("reboot", [server], { options: { delayMinutes: 15 } })).toBe(onServer);
  expect(await why("isolate", [odd])).toContain("unknown type");
  expect(await why("scan", [server, ...laptops], { options: { name: "Sweep" } })).toBeNull();

  const isolate = { command: "isolate", entityId: server.id, parameters: {} };
  const block = { command: "blockAddress", parameters: { address: "203.0.113.9" } };
  const responder = parapet.as({ role: "responder" });
  expect((await act(responder, incident, isolate)).approvalReason).toBe(onServer);
  expect((await act(responder, server.account, isolate)).approvalReason).toContain("unknown type");
  expect((await act(responder, server.account, block)).approvalReason).toBeNull();

  const { id } = await onDevices(admin, "isolate", [server]);
  await expect(approve(admin, id)).rejects.toThrow("Nobody approves their own request.");
  expect((await approve(second, id)).state).toBe("running");
});

test("the timed release of a server waits too, and nobody alone can hasten it", async ({
  parapet,
  upstream,
  admin,
  second,
}) => {
  const [server, laptop] = [
    await upstream.addDevice({ type: 3 }),
    await upstream.addDevice({ type: 2 }),
  ];
  const wait = async (milliseconds: number) => {
    for (const step of [milliseconds, 5_000, 5_000]) await parapet.pass(step);
  };
  await parapet.pass();
  await onDevices(admin, "isolate", [server, laptop], {
    until: toIso(admin.now() + HOUR),
    onExpiry: "release",
  });
  await wait(0);
  await setSecurity(admin, { twoPersonRule: true });

  await expect(moveEnd(second, server, second.now() + MINUTE)).rejects.toThrow("request a release");
  await wait(HOUR);

  const waiting = await parapet.page(servedOperations, {
    q: "kind:release state:awaitingApproval",
  });
  expect(waiting.items).toMatchObject([{ approvalReason: onServer, targetCount: 1 }]);
  expect((await deviceOf(parapet, server)).isolation).toBe("isolated");
  expect((await deviceOf(parapet, laptop)).isolation).not.toBe("isolated");
});
