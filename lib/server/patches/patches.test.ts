import { expect } from "vitest";
import { HOUR } from "@/lib/model/time/time";
import { postureTest as test } from "@/testing/in-process";
import {
  servedCves,
  servedMissingPatches,
  servedPatchSummaries,
  servedUnpatchedDevices,
} from "./lists";

const SYNC = 6 * HOUR;
const rollup = {
  patch_id: "Rollup-1",
  patch_name: "March rollup",
  patch_criticality: 201,
  patch_cve_ids: ["CVE-2099-1", "cve-2099-2"],
  patch_release_date: "2026-03-10T00:00:00Z",
  is_downloadable: false,
  automatic_reboot: true,
  download_url: "https://patches.example/a.msu",
};
const hotfix = {
  patch_id: "hotfix",
  patch_name: "Hotfix",
  patch_criticality: 203,
  patch_cve_ids: ["CVE-2099-2"],
};

test("who lacks the fix for a CVE is one search, and each count is the total of its list", async ({
  parapet,
  upstream,
}) => {
  const [one, two, three] = await Promise.all(
    ["A", "B", "C"].map((host_name) => upstream.addDevice({ host_name })),
  );
  await upstream.addPatch(one, { ...rollup, patch_installation_availability: 4 });
  await upstream.addPatch(one, hotfix);
  await upstream.addPatch(two, hotfix);
  await upstream.addPatch(three, { patch_name: "Other" });
  await parapet.pass();

  for (const q of ["cve-2099-2", "cve:CVE-2099-2", "patch:hotfix"]) {
    expect((await parapet.page(servedUnpatchedDevices, { q })).items).toMatchObject([
      { hostName: "A", patches: 2, critical: 1, oldest: "2026-03-10T00:00:00.000Z" },
      { hostName: "B", patches: 1, critical: 0 },
    ]);
  }
  expect((await parapet.page(servedCves)).items).toMatchObject([
    { id: "CVE-2099-2", devices: 2, patches: 2, criticality: "critical" },
    { id: "CVE-2099-1", devices: 1, patches: 1, criticality: "critical" },
  ]);
  expect((await parapet.page(servedPatchSummaries, { q: "cve:cve-2099-2" })).items).toMatchObject([
    { name: "March rollup", devices: 1, manualDownload: true, restarts: true },
    { name: "Hotfix", devices: 2 },
  ]);
  const { items } = await parapet.page(servedMissingPatches, { q: "CVE-2099-1" });
  expect(items).toMatchObject([
    { hostName: "A", availability: "awaitingRestart", downloadUrl: rollup.download_url },
  ]);
  const total = async (q: string) => (await parapet.page(servedMissingPatches, { q })).total;
  expect(await total(`id:"${items[0]?.id}"`)).toBe(1);
  expect(await total("patch:hotfix")).toBe(2);
  expect(await total(`device:${one.id} criticality:critical`)).toBe(1);
  expect(await total("cve:none")).toBe(1);
});

test("a snapshot replaces the last one only when it has been read whole", async ({
  parapet,
  upstream,
}) => {
  await upstream.setQuirks({ largestPage: 2 });
  const [patched, ...others] = await upstream.addDevices(4);
  await upstream.addPatch(patched, rollup);
  for (const device of others) await upstream.addPatch(device, hotfix);
  await parapet.pass();
  await upstream.removePatch(patched, rollup.patch_id);

  await upstream.setFault("error", { path: "patchavailability", after: 1, status: 400 });
  await parapet.pass(SYNC);
  expect(await parapet.page(servedMissingPatches)).toMatchObject({ total: 4, incomplete: [{}] });

  await upstream.clearFaults();
  await parapet.pass(SYNC);
  expect(await parapet.page(servedMissingPatches)).toMatchObject({ total: 3, incomplete: [] });
  expect((await parapet.page(servedPatchSummaries)).items).toMatchObject([
    { name: "Hotfix", devices: 3 },
  ]);
  expect((await parapet.page(servedCves)).items).toMatchObject([
    { id: "CVE-2099-2", criticality: "moderate" },
  ]);
  expect((await parapet.page(servedUnpatchedDevices)).total).toBe(3);
});

test("a device on which patch management is off says so", async ({ parapet, upstream }) => {
  await upstream.addPatch(await upstream.addDevice({ host_name: "ON-1" }));
  await upstream.addPatch(
    await upstream.addDevice({ host_name: "OFF-1", patch_management_status: 2 }),
  );
  await parapet.pass();

  expect(
    (await parapet.page(servedUnpatchedDevices, { q: "management:disabled" })).items,
  ).toMatchObject([{ hostName: "OFF-1", patchManagement: "disabled" }]);
  expect((await parapet.page(servedMissingPatches, { sort: "hostName" })).items).toMatchObject([
    { hostName: "OFF-1", patchManagement: "disabled" },
    { hostName: "ON-1", patchManagement: "enabled" },
  ]);
});
