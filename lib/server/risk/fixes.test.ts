import { expect } from "vitest";
import { addAcceptedRisk } from "@/lib/api/risk/fixes";
import { listQuery } from "@/lib/api/list-route";
import { readProfile, saveProfile } from "@/lib/db/accounts/profiles";
import type { ListPage } from "@/lib/model/lists/list";
import type { Person } from "@/lib/model/people/people";
import { parseInput } from "@/lib/model/problem";
import type { Fix } from "@/lib/model/risk/fix";
import { DAY, HOUR, toIso } from "@/lib/model/time/time";
import type { Context } from "@/lib/server/core/context";
import { servedDevices } from "@/lib/server/devices/lists";
import {
  acceptRisk,
  endAcceptedRisk,
  servedAcceptedRisks,
} from "@/lib/server/patches/accepted-risks";
import { uploadCatalogue } from "@/lib/server/exploited/editions";
import {
  servedCves,
  servedFleetCves,
  servedMissingPatches,
  servedPatchSummaries,
  servedUnpatchedDevices,
} from "@/lib/server/patches/lists";
import { postureTest as test, type InProcess } from "@/testing/in-process";
import { firstFixesOf, serveFixes } from "./fixes";

const [CRITICAL, IMPORTANT, MODERATE] = [201, 202, 203];
const [ANTI_TAMPER, EXCLUSIONS, PATCHES_PENDING] = [60, 140, 160];
const [RANSOM, EXPLOITED, QUIET] = ["CVE-2099-1001", "CVE-2099-1002", "CVE-2099-1003"];

const patch = (patch_name: string, patch_criticality: number, ...patch_cve_ids: string[]) => ({
  patch_id: `Id of ${patch_name}`,
  patch_name,
  patch_criticality,
  patch_cve_ids,
});

/** Northmill has a server, a protected laptop and three desks. Harbour has two desks. */
async function fleet(parapet: InProcess) {
  const { upstream, services } = parapet;
  const [north, harbour] = [parapet.north.accountId, parapet.harbour.accountId];
  await parapet.connect(parapet.harbour);
  await upstream.changeRiskSetting(ANTI_TAMPER, { severity: 40 });
  await upstream.changeRiskSetting(EXCLUSIONS, { severity: 20 });
  const add = (host_name: string, more: object = {}) =>
    upstream.addDevice({ host_name, type: 1, account: north, ...more });
  const server = await add("SRV", { type: 3 });
  const boss = await add("BOSS");
  const desks = [await add("D1"), await add("D2"), await add("D3")] as const;
  const far = [
    await add("H1", { account: harbour }),
    await add("H2", { account: harbour }),
  ] as const;
  for (const [fields, devices] of [
    [patch("Viewer", MODERATE, RANSOM, QUIET), [desks[0], far[0]]],
    [patch("Browser", IMPORTANT, EXPLOITED), [...desks, ...far]],
    [patch("Kernel", CRITICAL), [server, boss]],
    [patch("Office", CRITICAL), [...desks, ...far]],
    [patch("Database", IMPORTANT), [server]],
  ] as const)
    for (const device of devices) await upstream.addPatch(device, fields);
  await upstream.changeDevice(desks[2], {}, { accumulated_protection_status: 2 });
  await upstream.setFactors(boss, [ANTI_TAMPER, PATCHES_PENDING]);
  for (const desk of desks) await upstream.setFactors(desk, [EXCLUSIONS]);
  const profile = await readProfile(services.db, north);
  await saveProfile(services.db, north, { ...profile, protectedDevices: "host:BOSS" });
  await parapet.pass();
  return { north, harbour };
}

function readExploitedList(parapet: InProcess) {
  const vulnerabilities = [
    { cveID: RANSOM, knownRansomwareCampaignUse: "Known" },
    { cveID: EXPLOITED, knownRansomwareCampaignUse: "Unknown" },
  ];
  const bytes = new TextEncoder().encode(JSON.stringify({ vulnerabilities }));
  return uploadCatalogue(parapet.as(), bytes, false);
}

const fixes = async (parapet: InProcess, query: object = {}, person?: Partial<Person>) =>
  (await serveFixes(parapet.as(person), listQuery.parse(query))) as ListPage<Fix>;

const lines = ({ items }: { items: Fix[] }) => items.map(({ title, why }) => `${title}: ${why}`);

async function expectExactDevices(parapet: InProcess, query: object = {}) {
  for (const { deviceSearch, devices, title } of (await fixes(parapet, query)).items) {
    const { path, q } = deviceSearch;
    const page =
      path === "/devices"
        ? await parapet.page(servedDevices, { q })
        : await parapet.page(servedUnpatchedDevices, { q });
    expect(page.total, `${title}: ${q}`).toBe(devices);
  }
}

function accept(context: Context, account: string, kind: string, value: string, more: object = {}) {
  const body = { kind, value, reason: "Till the move", until: toIso(context.now() + DAY), ...more };
  return acceptRisk(context, account, parseInput(addAcceptedRisk.body, body, "body"));
}

test("exploited flaws lead, then severity, then servers and protected devices, then reach", async ({
  parapet,
}) => {
  const { north, harbour } = await fleet(parapet);
  const unlisted = await fixes(parapet);
  expect(unlisted.items[0]).toMatchObject({
    title: "Install Kernel",
    why: "Critical, on 2 devices (1 server, 1 protected). Whether it is exploited is not known.",
    exploited: null,
  });
  expect((await fixes(parapet, { q: "kind:patch exploited:false" })).total).toBe(0);
  expect((await fixes(parapet, { q: "exploited:true" })).incomplete).toHaveLength(2);

  await readExploitedList(parapet);
  const page = await fixes(parapet, { facets: "true" });
  expect(lines(page)).toEqual([
    "Install Viewer: Ransomware uses CVE-2099-1001. Medium, on 2 devices.",
    "Install Browser: Attackers exploit CVE-2099-1002. High, on 5 devices.",
    "Install Kernel: Critical, on 2 devices (1 server, 1 protected).",
    "Turn on anti-tamper protection: Critical, on 1 device (1 protected).",
    "Install Office: Critical, on 5 devices.",
    "Turn protection back on: Critical, on 1 device.",
    "Install Database: High, on 1 device (1 server).",
    "Narrow the folder, file and extension exclusions: Medium, on 3 devices.",
  ]);
  expect(page).toMatchObject({ total: 8, incomplete: [] });
  expect(page.items[0]?.accounts).toEqual([north, harbour].sort());
  expect(page.facets?.account?.map(({ count }) => count)).toEqual([8, 3]);
  await expectExactDevices(parapet);

  const { nextCursor: cursor } = await fixes(parapet, { limit: 3 });
  expect(lines(await fixes(parapet, { cursor }))).toEqual(lines(page).slice(3));
  expect(lines(await fixes(parapet, { q: "anti-tamper" }))).toEqual([lines(page)[3]]);
  expect((await fixes(parapet, { q: `id:"${page.items[2]?.id}"` })).total).toBe(1);
  expect((await fixes(parapet, { q: `-account:${harbour}` })).total).toBe(5);

  const limited = await fixes(parapet, { facets: "true" }, { scope: [harbour] });
  expect(JSON.stringify(limited)).not.toMatch(new RegExp(`${north}|${parapet.north.name}`));
  for (const own of [
    limited,
    await fixes(parapet, { account: harbour }),
    await fixes(parapet, { q: `account:${harbour}` }),
    await firstFixesOf(parapet.as(), harbour, 3),
  ]) {
    expect(own.items).toMatchObject([
      { title: "Install Viewer", devices: 1, accounts: [harbour] },
      { title: "Install Browser", devices: 2, accounts: [harbour] },
      { title: "Install Office", devices: 2, accounts: [harbour] },
    ]);
  }
  await expectExactDevices(parapet, { account: harbour });
  await expectExactDevices(parapet, { q: `account:${north},${harbour}` });
});

test("an accepted risk leaves the list for its account, is not fixed, and comes back when it ends", async ({
  parapet,
}) => {
  const { north, harbour } = await fleet(parapet);
  await readExploitedList(parapet);
  const context = parapet.as();
  const viewer = async (query: object = {}) =>
    lines(await fixes(parapet, { q: "viewer", ...query }));
  const acceptedRows = async () =>
    (await parapet.page(servedMissingPatches, { q: "accepted:true" })).total;

  await accept(context, north, "cve", RANSOM.toLowerCase());
  expect(await viewer({ account: north })).toEqual(["Install Viewer: Medium, on 1 device."]);
  expect(await viewer()).toEqual([
    "Install Viewer: Ransomware uses CVE-2099-1001. Medium, on 2 devices.",
  ]);
  expect(await acceptedRows()).toBe(0);

  await accept(context, north, "cve", QUIET, { until: toIso(context.now() + HOUR) });
  const office = await accept(context, north, "patch", "id of office");
  expect(await viewer({ account: north })).toEqual([]);
  expect((await fixes(parapet, { q: "office" })).items).toMatchObject([
    { devices: 2, accounts: [harbour] },
  ]);
  expect((await fixes(parapet, { account: north })).total).toBe(6);
  await expectExactDevices(parapet);

  expect(await acceptedRows()).toBe(4);
  const missing = await parapet.page(servedMissingPatches);
  expect([missing.total, missing.items.filter(({ accepted }) => accepted).length]).toEqual([15, 4]);
  expect((await parapet.page(servedPatchSummaries, { q: "accepted:true" })).items).toMatchObject([
    { account: north, name: "Office", accepted: true, devices: 3 },
    { account: north, name: "Viewer", accepted: true, devices: 1 },
  ]);
  const cves = await parapet.page(servedCves, { q: "accepted:false", account: north });
  expect(cves.items).toMatchObject([{ id: EXPLOITED, accepted: false }]);
  for (const q of ["accepted:true", "accepted:false"])
    expect((await parapet.page(servedFleetCves, { q: `${RANSOM} ${q}` })).items).toMatchObject([
      { id: RANSOM, acceptedIn: [north], devices: 2 },
    ]);
  expect(
    (await parapet.page(servedFleetCves, { q: "accepted:true", account: harbour })).total,
  ).toBe(0);
  expect((await parapet.page(servedAcceptedRisks, { sort: "until" })).items).toMatchObject([
    { value: QUIET },
    {},
    {},
  ]);
  expect(office).toMatchObject({
    value: "Id of Office",
    name: "Office",
    acceptedBy: "analyst@corp.example",
    reason: "Till the move",
  });
  expect((await parapet.page(servedAcceptedRisks, {}, { scope: [harbour] })).total).toBe(0);

  // No job runs, and no revision changes.
  parapet.advance(HOUR);
  expect(await viewer({ account: north })).toEqual(["Install Viewer: Medium, on 1 device."]);
  expect((await fixes(parapet, { account: north })).total).toBe(7);
  expect(await acceptedRows()).toBe(3);
  expect((await parapet.page(servedAcceptedRisks)).total).toBe(2);

  await endAcceptedRisk(context, office);
  expect((await fixes(parapet, { account: north })).total).toBe(8);
  await expect(endAcceptedRisk(context, office)).rejects.toThrow("There is no such accepted risk");

  await accept(context, north, "patch", "id of office");
  expect((await fixes(parapet, { account: north })).total).toBe(7);
});

test("a bad acceptance is refused with its cause, and a source that was not read is named", async ({
  parapet,
  upstream,
}) => {
  const north = parapet.north.accountId;
  await upstream.setFactors(await upstream.addDevice(), [ANTI_TAMPER]);
  await upstream.setFault("error", { path: "patchavailability", status: 400 });
  await parapet.pass();
  expect(await fixes(parapet)).toMatchObject({ total: 1, incomplete: [{ account: north }] });

  const context = parapet.as();
  await accept(context, north, "cve", QUIET);
  for (const [change, cause] of [
    [{}, "analyst@corp.example has accepted this already"],
    [{ value: "2099-1" }, "value: is not a CVE"],
    [{ kind: "patch" }, "value: is not the id of a patch that is missing in this account"],
    [{ kind: "device" }, "kind: must be cve or patch"],
    [{ reason: " " }, "reason: is empty"],
    [{ until: "2001-01-01T00:00:00Z" }, "until: is in the past"],
    [{ until: undefined }, "until: "],
  ] as const)
    await expect(async () => accept(context, north, "cve", QUIET, change)).rejects.toThrow(cause);
  await expect(accept(parapet.as({ scope: [] }), north, "cve", RANSOM)).rejects.toThrow(
    "There is no account",
  );
  expect((await parapet.page(servedAcceptedRisks)).total).toBe(1);

  const stored = await context.db.selectFrom("acceptedRisks").selectAll().executeTakeFirstOrThrow();
  const more = Array.from({ length: 499 }, (_, index) => ({ ...stored, id: String(index) }));
  await context.db.insertInto("acceptedRisks").values(more).execute();
  await expect(accept(context, north, "cve", RANSOM)).rejects.toThrow("at most 500 accepted risks");
});
