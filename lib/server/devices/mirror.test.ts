import { expect } from "vitest";
import { listQuery } from "@/lib/api/list-route";
import { updateSyncState } from "@/lib/db/sync/sync-states";
import { assembleDevice, issuesBesidesOverall } from "@/lib/model/devices/device-health";
import { MINUTE } from "@/lib/model/time/time";
import { listPage } from "@/lib/server/core/lists/serve-list";
import { mirroredIncident } from "@/lib/server/incidents/detail";
import { deviceOf, hostsMatching, listDevices } from "@/testing/devices";
import { test } from "@/testing/in-process";
import { daysAgo } from "@/testing/times";
import { configurationsOf, installerOf, licencesOf } from "./deployment";
import { liveDevice } from "./detail";
import { impactOf } from "./impact";
import { servedUnmanaged } from "./lists";

const SYNC = 5 * MINUTE;

test("a device is said not to exist only once the devices have been read", async ({ parapet }) => {
  const unknown = { account: parapet.north.accountId, id: "unknown" };
  await expect(liveDevice(parapet.as(), unknown)).rejects.toMatchObject({
    body: { status: 503, detail: expect.stringContaining("Not all devices have been read yet.") },
  });

  await parapet.pass();

  await expect(liveDevice(parapet.as(), unknown)).rejects.toMatchObject({ body: { status: 404 } });
});

test("where $skip stops at 3,000, the list is read from both ends, and says what is still missing", async ({
  parapet,
  upstream,
}) => {
  await upstream.setQuirks({ skipStopsAt3000: true });
  await upstream.addDevices(6_100);

  await parapet.pass();

  expect(await listDevices(parapet)).toMatchObject({
    total: 6_000,
    incomplete: expect.arrayContaining([
      {
        account: parapet.north.accountId,
        reason: "The vendor did not give all its devices: it counts 6,100 and gave 6,000.",
      },
    ]),
  });
});

test("syncs that fail halfway remove no device, and two complete ones remove one that is gone", async ({
  parapet,
  upstream,
}) => {
  await upstream.setQuirks({ largestPage: 10 });
  const [gone] = await upstream.addDevices(30);
  await parapet.pass();
  await upstream.removeDevice(gone!);

  for (let round = 0; round < 3; round += 1) {
    await upstream.setFault("html", { path: "/devices$", after: 1 });
    await parapet.pass(SYNC);
    await upstream.clearFaults();
  }
  expect(await listDevices(parapet)).toMatchObject({
    total: 30,
    incomplete: [{ reason: expect.stringContaining("web page") }],
  });

  await parapet.pass(SYNC);
  expect(await listDevices(parapet)).toMatchObject({ total: 30, incomplete: [] });
  await parapet.pass(SYNC);
  expect((await listDevices(parapet)).total).toBe(29);
});

test("a code that is not known is never healthy", async ({ parapet, upstream }) => {
  await upstream.addDevice({ host_name: "FINE" });
  const odd = await upstream.addDevice(
    { host_name: "ODD", type: 9, isolation_state: 7 },
    { protection: { accumulated_protection_status: 12 } },
  );
  await upstream.addDevice({ host_name: "PART" }, { protection: { firewall_status: 44 } });
  await upstream.addDevice(
    { host_name: "SILENT" },
    { protection: { accumulated_protection_status: null } },
  );

  await parapet.pass();

  expect(await hostsMatching(parapet, "attention:true")).toEqual(["ODD", "PART", "SILENT"]);
  expect(await hostsMatching(parapet, "protection:unknown type:unknown isolation:unknown")).toEqual(
    ["ODD"],
  );
  expect(await deviceOf(parapet, odd)).toMatchObject({
    protection: "unknown-12",
    attention: ["Protection: Unknown (12)"],
  });
});

test("a reinstall error is decoded to step and cause, and goes when the upstream drops it", async ({
  parapet,
  upstream,
}) => {
  const protection = {
    reinstall_agent_error: JSON.stringify({
      error: 201_326,
      code: 1_326,
      date_time: "2026-03-01T09:00:00",
      step: 1,
    }),
    reinstall_protection_error: "{cut off",
  };
  const key = await upstream.addDevice({}, { protection });
  await parapet.pass();
  expect((await deviceOf(parapet, key)).protectionReport?.reinstallErrors).toMatchObject([
    {
      part: "agent",
      step: "Connecting to the computer",
      cause: "The credentials were wrong",
      timestamp: "2026-03-01T09:00:00.000Z",
    },
    { part: "protection", step: "Unknown", cause: "{cut off" },
  ]);

  await upstream.removeDevice(key);
  await upstream.addDevice({ device_id: key.id });
  await parapet.pass(SYNC);
  expect((await deviceOf(parapet, key)).attention).toEqual([]);
});

test("out-of-date signatures are named, and found by either keyword", async ({
  parapet,
  upstream,
}) => {
  await upstream.addDevice({ host_name: "FINE" });
  const old = await upstream.addDevice(
    { host_name: "OLD" },
    { protection: { knowledge_catalog_update_status: 1 } },
  );
  await parapet.pass();

  expect((await deviceOf(parapet, old)).attention).toEqual(["Signatures: Out of date"]);
  for (const q of ["signatures:outdated", "knowledge:outdated"])
    expect(await hostsMatching(parapet, q), q).toEqual(["OLD"]);
});

test("a device is found by host, address, MAC, user, description and age", async ({
  parapet,
  upstream,
}) => {
  await upstream.addDevice({
    host_name: "WS-1",
    ip_address: "10.9.8.7",
    mac_addresses: ["0A:1B:2C:3D:4E:5F"],
    logged_on_users_list: ["CORP\\finance07"],
    description: "Réception",
    last_connection: daysAgo(8),
    reboot_requested: true,
  });
  await upstream.addDevice({ host_name: "WS-10", last_connection: "0001-01-01T00:00:00" });
  await upstream.addDevice({ host_name: "WS-11" });
  await parapet.pass();

  for (const q of [
    "host:ws-1",
    "10.9.8[.]7",
    "0a-1b-2c-3d",
    "0a1b.2c3d.4e5f",
    "user:finance07",
    "reception",
    "seen:older",
    "restart:true",
  ]) {
    expect(await hostsMatching(parapet, q), q).toEqual(["WS-1"]);
  }
  const { facets } = await listDevices(parapet, { facets: "true" });
  expect(facets?.seen?.map(({ value, count }) => `${value} ${count}`)).toEqual([
    "hour 1",
    "day 0",
    "week 0",
    "older 1",
    "never 1",
  ]);
});

test("an account with no endpoint licence says so, and its incidents are unaffected", async ({
  parapet,
  upstream,
}) => {
  await upstream.setQuirks({ noEndpointLicence: true });
  await parapet.pass();

  expect(await listDevices(parapet)).toMatchObject({
    asOf: null,
    incomplete: [{ reason: expect.stringContaining("no licence"), noAccess: true }],
  });
  expect((await parapet.list()).incomplete).toEqual([]);
});

test("a failure that was stored with no cause shows as it was written", async ({
  parapet,
  upstream,
}) => {
  const { account } = await upstream.addDevice({});
  await parapet.pass();
  const key = { account, resource: "devices", part: "pass" } as const;
  await updateSyncState(parapet.services.db, key, { trouble: "The vendor failed (500)." });

  expect((await listDevices(parapet)).incomplete).toEqual([
    { account, reason: "The vendor failed (500)." },
  ]);
});

test("the overall state of protection is not repeated among a device's other issues", async ({
  parapet,
  upstream,
}) => {
  const key = await upstream.addDevice({});
  await parapet.pass();
  const device = await deviceOf(parapet, key);
  const unlicensed = { ...device, licence: "none" };
  const issuesWith = (parts: object) => issuesBesidesOverall(assembleDevice(unlicensed, parts));

  expect(issuesWith({})).toEqual([expect.stringMatching(/^Licence: /)]);
  expect(issuesWith({ protection: device.protectionReport })).toEqual([
    expect.stringMatching(/^Licence: /),
  ]);
});

test("an unmanaged device has its discoverer, and its status and error in words", async ({
  parapet,
  upstream,
}) => {
  await upstream.addUnmanagedDevice({
    probe_name: "SRV-1",
    status: "3-Error",
    installation_error: 900_112,
    visible: true,
  });
  await upstream.addUnmanagedDevice({ status: 1, visible: false });
  await parapet.pass();

  expect(
    (await listPage(parapet.as(), servedUnmanaged, listQuery.parse({ q: "visible:true" }))).items,
  ).toMatchObject([
    { discoveredBy: "SRV-1", status: "error", installationError: "There is not enough disk space" },
  ]);
});

test("a device's page is read live with its BIOS, and each read may fail by itself", async ({
  parapet,
  upstream,
}) => {
  const key = await upstream.addDevice({ host_name: "WS 1&2" });
  await parapet.pass();
  await upstream.changeDevice(key, { description: "Moved" }, { accumulated_protection_status: 2 });

  expect(await liveDevice(parapet.as(), key)).toMatchObject({
    description: "Moved",
    protection: "disabled",
    stale: false,
    bios: [{ serialNumber: expect.any(String) }],
  });
  await upstream.setFault("html", { path: "hardwareinventory" });
  expect(await liveDevice(parapet.as(), key)).toMatchObject({
    stale: false,
    bios: null,
    biosError: expect.stringContaining("web page"),
  });
  await upstream.setFault("html");
  expect(await liveDevice(parapet.as(), key)).toMatchObject({ description: "Moved", stale: true });
});

test("an incident links to its device by id, which also names it, and by name only as likely", async ({
  parapet,
  upstream,
}) => {
  const byId = await upstream.addIncident({
    threatDetails: {},
    entities: { d1: { type: "endpoint" } },
  });
  const byName = await upstream.addIncident({
    entities: { other: { type: "endpoint", name: "ws-1" } },
  });
  await parapet.pass();
  const device = await upstream.addDevice({
    device_id: "d1",
    host_name: "WS-1",
    ip_address: "203.0.113.200",
  });

  await parapet.pass(SYNC);

  expect(await mirroredIncident(parapet.as(), byId)).toMatchObject({
    hosts: ["WS-1"],
    entities: [{ name: "WS-1", device: { id: "d1", match: "id" } }],
  });
  expect((await mirroredIncident(parapet.as(), byName)).entities).toMatchObject([
    { device: { id: "d1", match: "name" } },
  ]);
  expect(await parapet.ids({ q: "host:ws-1 device:d1" })).toEqual([byId.id]);
  const stranger = { ...device, id: "nothing" };
  expect(await impactOf(parapet.as(), [device, stranger])).toMatchObject({
    items: [{ openIncidents: 2, sharesAddressWith: "browser" }],
    missing: [stranger],
  });
  expect((await impactOf(parapet.as({ role: "helpdesk" }), [device])).items).toMatchObject([
    { openIncidents: null },
  ]);
});

test("licences, configurations with their device counts, and an installer are read live", async ({
  parapet,
  upstream,
}) => {
  const account = parapet.north.accountId;
  const strict = (await upstream.configurations()).findLast(({ type }) => type === 2)!;
  await upstream.addDevices(3, { security_configuration_id: strict.id });
  await parapet.pass();
  await upstream.setFault("html", { path: "managedconfigurations/12" });

  expect((await licencesOf(parapet.as(), account)).items[0]).toMatchObject({
    type: "release",
    assigned: 3,
  });
  const { items, incomplete } = await configurationsOf(parapet.as(), account);
  expect(new Set(items.map(({ type }) => type))).toEqual(
    new Set(["deployment", "workstationsAndServers", "android"]),
  );
  expect(items.find(({ id }) => id === strict.id)).toMatchObject({ name: strict.name, devices: 3 });
  expect(incomplete).toMatchObject([{ reason: expect.stringMatching(/^iOS: /) }]);

  const { url } = await installerOf(parapet.as(), account, {
    platform: "macos",
    configuration: strict.id,
    activeDirectory: true,
  });
  expect(url).toMatch(/^https:/);
  expect((await upstream.calls()).at(-1)?.query).toEqual({
    platformId: "3",
    managedConfigurationId: strict.id,
    useActiveDirectory: "true",
  });
});
