import { expect } from "vitest";
import { findProtected } from "@/lib/db/accounts/protected-devices";
import { saveProfile } from "@/lib/db/accounts/profiles";
import { defaultProfile } from "@/lib/model/accounts/profile";
import { HOUR, MINUTE, toIso } from "@/lib/model/time/time";
import { setDisabled } from "@/lib/server/auth/people";
import { retry } from "@/lib/server/core/operations/decisions";
import { servedOperations } from "@/lib/server/core/operations/list";
import { mirroredDevice } from "@/lib/server/devices/detail";
import { impactOf } from "@/lib/server/devices/impact";
import { moveEnd } from "@/lib/server/devices/isolations";
import { setSecurity } from "@/lib/server/people/security";
import { patchProfile } from "@/testing/accounts";
import { contain, infected } from "@/testing/containment";
import { onDevices } from "@/testing/devices";
import type { InProcess } from "@/testing/in-process";
import { act, later } from "@/testing/operations";
import { approveOldest, test } from "@/testing/people";
import { contactsOf, describeProfile } from "./reads";

const tills = { protectedDevices: "host:TILL-*" };
const asProtected = "It isolates a protected device.";
const underRule = "The two-person rule is on, and it acts on a protected device.";

async function workstations(parapet: InProcess) {
  const add = (host_name: string) => parapet.upstream.addDevice({ host_name, type: 1 });
  const [till, desk] = [await add("TILL-1"), await add("DESK-1")];
  const incident = await parapet.upstream.addIncident(infected(till.id, "TILL-1"));
  await parapet.pass();
  return { till, desk, incident, isolate: { command: "isolate", entityId: till.id } };
}

test("an analyst waits to isolate a protected workstation, on every path", async ({
  parapet,
  admin,
  analyst,
}) => {
  const { till, desk, incident, isolate } = await workstations(parapet);
  await patchProfile(admin, tills);

  expect(await onDevices(analyst, "isolate", [till, desk])).toMatchObject({
    approvalReason: asProtected,
    targets: [{ detail: "This is a protected device." }, { detail: null }],
  });
  for (const operation of [
    await act(analyst, incident, isolate),
    await contain(analyst, incident, { devices: [till] }),
    await contain(analyst, incident, { actions: [isolate] }),
  ])
    expect(operation.approvalReason).toBe(asProtected);
  expect((await onDevices(analyst, "isolate", [desk])).approvalReason).toBeNull();
  expect((await onDevices(admin, "isolate", [till])).approvalReason).toBeNull();

  const { items } = await impactOf(analyst, [till, desk]);
  expect(items.map(({ isProtected }) => isProtected)).toEqual([true, false]);
  expect((await mirroredDevice(analyst, till)).isProtected).toBe(true);
});

test("a search protects only in its own account, and among any number of targets", async ({
  parapet,
  admin,
}) => {
  await parapet.connect(parapet.harbour);
  const { till, desk } = await workstations(parapet);
  const many = [till.id, desk.id, ...Array.from({ length: 600 }, (_, n) => `gone-${n}`)];
  const found = async () => [...(await findProtected(admin.db, till.account, many, admin.now()))];

  await patchProfile(admin, tills, parapet.harbour.accountId);
  expect(await found()).toEqual([]);
  await patchProfile(admin, { protectedDevices: "type:workstation -desk" });
  expect(await found()).toEqual([till.id]);
});

test("a retry waits if its device has become protected since", async ({
  parapet,
  upstream,
  admin,
  analyst,
}) => {
  const { incident, isolate } = await workstations(parapet);
  await upstream.setFault("error", { method: "POST", path: "/actions$", status: 400, times: 1 });
  const failed = await later(parapet, await act(analyst, incident, isolate));
  await patchProfile(admin, tills);

  expect(failed).toMatchObject({ approvalReason: null, counts: { failed: 1 } });
  expect((await retry(analyst, failed.id)).approvalReason).toBe(asProtected);
});

test("a stored search that can no longer be run protects every device, and says why", async ({
  parapet,
  admin,
  analyst,
}) => {
  const { desk } = await workstations(parapet);
  await saveProfile(admin.db, desk.account, { ...defaultProfile, protectedDevices: "floor:2" });

  expect((await onDevices(analyst, "isolate", [desk])).approvalReason).toBe(asProtected);
  expect((await contactsOf(analyst, [desk.account]))[0]?.protectedDevicesError).toContain(
    'there is no field "floor"',
  );
  expect((await patchProfile(admin, { notes: "Still editable" })).notes).toBe("Still editable");
});

test("the two-person rule covers a protected device, and the end of its isolation", async ({
  parapet,
  admin,
  second,
}) => {
  const { till } = await workstations(parapet);
  const wait = async (milliseconds: number) => {
    for (const step of [milliseconds, 5_000, 5_000]) await parapet.pass(step);
  };
  const end = { until: toIso(admin.now() + HOUR), onExpiry: "release" };
  await onDevices(admin, "isolate", [till], end);
  await wait(0);
  await setSecurity(admin, { twoPersonRule: true });
  await patchProfile(admin, tills);

  const reboot = await onDevices(admin, "reboot", [till], { options: { delayMinutes: 0 } });
  expect(reboot.approvalReason).toBe(underRule);
  await expect(moveEnd(second, till, second.now() + MINUTE)).rejects.toThrow("request a release");
  await wait(HOUR);
  expect((await parapet.page(servedOperations, { q: "kind:release" })).items).toMatchObject([
    { state: "awaitingApproval", approvalReason: underRule },
  ]);
});

test("under the two-person rule, one admin cannot unprotect a device", async ({
  parapet,
  admin,
  second,
}) => {
  const { till } = await workstations(parapet);
  const why = async () => (await onDevices(admin, "isolate", [till])).approvalReason;
  await patchProfile(admin, tills);
  await setSecurity(admin, { twoPersonRule: true });

  expect(await patchProfile(admin, { protectedDevices: "", notes: "At once" })).toMatchObject({
    ...tills,
    notes: "At once",
    pendingProtectedDevices: { to: "", requestedBy: "admin@corp.example" },
  });
  expect(await why()).toBe(underRule);
  await expect(patchProfile(second, { protectedDevices: "DESK" })).rejects.toThrow("is waiting");
  await expect(approveOldest(admin)).rejects.toThrow("Nobody approves their own change.");

  await approveOldest(second);
  expect(await describeProfile(admin, till.account)).toMatchObject({
    protectedDevices: "",
    notes: "At once",
    pendingProtectedDevices: null,
  });
  expect(await why()).toBeNull();
});

test("a change is not approved once its requester has been disabled", async ({ admin, second }) => {
  await patchProfile(admin, tills);
  await setSecurity(admin, { twoPersonRule: true });
  await patchProfile(admin, { protectedDevices: "TILL-2" });
  await setDisabled(admin, admin.actor.email, true);

  await expect(approveOldest(second)).rejects.toThrow("may no longer manage this account");
});
