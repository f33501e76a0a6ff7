import { describe, expect } from "vitest";
import { countRecords } from "@/lib/db/sync/mirror-records";
import { DAY, HOUR, MINUTE } from "@/lib/model/time/time";
import { servedDevices } from "@/lib/server/devices/lists";
import { liveIncident } from "@/lib/server/incidents/detail";
import { changeIncident } from "@/lib/server/incidents/triage";
import { servedMissingPatches } from "@/lib/server/patches/lists";
import { postureTest, test, type InProcess } from "@/testing/in-process";
import { enrolled } from "@/testing/people";
import { daysAgo } from "@/testing/times";
import { acceptDoubtedPass, syncNow } from "./report";

const SYNC = 5 * MINUTE;
const devices = (parapet: InProcess) => parapet.page(servedDevices);

async function syncAtOnce(parapet: InProcess) {
  await syncNow(parapet.as(), {});
  await parapet.pass();
}

describe("devices", () => {
  test("one is not gone after passes that are seconds apart", async ({ parapet, upstream }) => {
    const [gone] = await upstream.addDevices(2);
    await parapet.pass();
    await upstream.removeDevice(gone!);

    await syncAtOnce(parapet);
    await syncAtOnce(parapet);
    expect(await devices(parapet)).toMatchObject({ total: 2, incomplete: [] });

    await parapet.pass(SYNC);
    expect(await devices(parapet)).toMatchObject({ total: 1, incomplete: [] });
  });

  test("an empty list is doubted, with the rows' true age, until a day's passes agree", async ({
    parapet,
    upstream,
  }) => {
    const device = await upstream.addDevice();
    await parapet.pass();
    const { asOf } = await devices(parapet);
    await upstream.removeDevice(device);

    for (const step of [SYNC, SYNC, 23 * HOUR]) await parapet.pass(step);
    expect(await devices(parapet)).toMatchObject({
      total: 1,
      asOf,
      incomplete: [{ doubted: "devices", reason: expect.stringContaining("lists no devices") }],
    });

    await parapet.pass(HOUR);
    expect(await devices(parapet)).toMatchObject({ total: 0, incomplete: [] });
  });

  test("the loss of more than half is doubted, also if others take their place", async ({
    parapet,
    upstream,
  }) => {
    const [, ...lost] = await upstream.addDevices(3);
    await parapet.pass();
    for (const device of lost) await upstream.removeDevice(device);
    await upstream.addDevices(2);

    await parapet.pass(SYNC);
    await parapet.pass(SYNC);
    expect(await devices(parapet)).toMatchObject({
      total: 5,
      incomplete: [{ reason: expect.stringContaining("stopped listing 2 of 3 devices") }],
    });

    for (const { id } of lost) await upstream.addDevice({ device_id: id });
    await parapet.pass(SYNC);
    expect(await devices(parapet)).toMatchObject({ total: 5, incomplete: [] });
  });

  test("an admin accepts what was missing, and nothing that goes missing later", async ({
    parapet,
    upstream,
  }) => {
    const [last, ...lost] = await upstream.addDevices(3);
    await parapet.pass();
    for (const device of lost) await upstream.removeDevice(device);
    await parapet.pass(SYNC);
    const accept = () => acceptDoubtedPass(parapet.as(), parapet.north.accountId, "devices");

    await accept();
    await upstream.removeDevice(last!);
    await parapet.pass();
    expect(await devices(parapet)).toMatchObject({
      items: [{ id: last!.id }],
      incomplete: [{ doubted: "devices" }],
    });

    await accept();
    await parapet.pass();
    expect(await devices(parapet)).toMatchObject({ total: 0, incomplete: [] });
  });
});

postureTest(
  "patches that turn empty stay, and are read again in ten minutes",
  async ({ parapet, upstream }) => {
    const device = await upstream.addDevice();
    await upstream.addPatch(device, { patch_id: "first" });
    await parapet.pass();
    await upstream.removePatch(device, "first");

    await parapet.pass(6 * HOUR);
    expect(await parapet.page(servedMissingPatches)).toMatchObject({
      total: 1,
      incomplete: [{ doubted: "patches" }],
    });

    await upstream.addPatch(device, { patch_id: "second", patch_name: "Second" });
    await parapet.pass(10 * MINUTE);
    expect(await parapet.page(servedMissingPatches)).toMatchObject({
      items: [{ name: "Second" }],
      incomplete: [],
    });
  },
);

describe("incidents", () => {
  test("a closed one that the vendor drops stays, with its triage, and is not counted as listed", async ({
    parapet,
    upstream,
  }) => {
    const incident = await upstream.addIncident({ status: "closed" });
    await parapet.pass();
    const ana = await enrolled(parapet, "ana", "analyst");
    const triage = { status: "closed", disposition: "benign", assignee: ana.actor.email } as const;
    await changeIncident(ana, incident, triage);
    await upstream.removeIncident(incident);

    for (let pass = 0; pass < 3; pass += 1) await parapet.pass(HOUR);

    expect((await parapet.list()).items).toMatchObject([
      { status: "closed", gone: false, assignee: "ana@corp.example", disposition: "benign" },
    ]);
    expect(await countRecords(parapet.services.db, { ...incident, resource: "incidents" })).toEqual(
      { stored: 1, listed: 0 },
    );
  });

  test("an open one leaves the queue, marked as gone, and returns if the vendor has it again", async ({
    parapet,
    upstream,
  }) => {
    const members = { id: "lost", timestamp: daysAgo(1), lastUpdateTime: daysAgo(1) };
    const incident = await upstream.addIncident(members);
    await parapet.pass();
    await upstream.removeIncident(incident);
    const queue = () => parapet.ids({ q: "-status:closed" });

    await parapet.pass(HOUR);
    await syncAtOnce(parapet);
    expect(await queue()).toEqual(["lost"]);

    await parapet.pass(HOUR);
    expect(await queue()).toEqual([]);
    expect(await liveIncident(parapet.as(), incident)).toMatchObject({
      status: "closed",
      gone: true,
      stale: true,
    });

    await upstream.addIncident(members);
    await parapet.pass();
    expect((await parapet.list()).items).toMatchObject([{ status: "new", gone: false }]);
  });

  test("one that is gone is pruned when retention ends", async ({ parapet, upstream }) => {
    const times = { timestamp: daysAgo(399.5), lastUpdateTime: daysAgo(399.5) };
    const incident = await upstream.addIncident(times);
    await parapet.pass();
    await upstream.removeIncident(incident);

    await parapet.pass(HOUR);
    await parapet.pass(HOUR);
    expect(await parapet.ids()).toEqual([incident.id]);
    await parapet.pass(DAY);
    expect(await parapet.ids()).toEqual([]);
  });
});

test("with the clock set back two hours, polls and passes go on and their changes are kept", async ({
  parapet,
  upstream,
}) => {
  const incident = await upstream.addIncident();
  const [renamed, removed] = await upstream.addDevices(2);
  await parapet.pass();
  await upstream.setStatus(incident, "closed");
  await upstream.changeDevice(renamed!, { host_name: "RENAMED" });
  await upstream.removeDevice(removed!);

  parapet.advance(-2 * HOUR);
  expect((await parapet.list()).incomplete).toMatchObject([
    { reason: expect.stringContaining("has not been read lately") },
  ]);
  await parapet.pass();
  expect(await parapet.list()).toMatchObject({ items: [{ status: "closed" }], incomplete: [] });

  await parapet.pass(SYNC);
  expect(await devices(parapet)).toMatchObject({
    items: [{ hostName: "RENAMED" }],
    incomplete: [],
  });
});
