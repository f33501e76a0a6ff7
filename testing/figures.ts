// Reports in process. The test sets the one clock that Parapet and the simulator share.
import { vi } from "vitest";
import { readProfile } from "@/lib/db/accounts/profiles";
import type { RecordKey } from "@/lib/model/lists/list";
import { periodOf } from "@/lib/model/reports/period";
import { uploadCatalogue } from "@/lib/server/exploited/editions";
import { figuresOf } from "@/lib/server/reports/figures";
import { startSnapshots } from "@/lib/server/reports/snapshots";
import { infected } from "./containment";
import { openInProcess, type InProcess } from "./in-process";
import { noise, test as base } from "./rules";

/** `parapet` has Northmill connected on 30 August 2026, and has not read it yet. */
export const test = base.extend<{ parapet: InProcess }>({
  parapet: async ({}, use) => {
    vi.setSystemTime("2026-08-30T00:00:00Z");
    const parapet = await openInProcess({}, { posture: true });
    await parapet.connect();
    await use(parapet);
    await parapet.close();
    vi.useRealTimers();
  },
});

/** Runs the jobs that are due at this time. */
export function at(parapet: InProcess, time: string) {
  vi.setSystemTime(time);
  return parapet.pass(0);
}

/** Reads the vendor at this time, and takes the snapshots. */
export async function snapshotAt(parapet: InProcess, time: string) {
  await at(parapet, time);
  await startSnapshots({ ...parapet.services, now: () => 0 });
  await parapet.pass(0);
}

export async function figuresFor(
  { services, north }: InProcess,
  request: Parameters<typeof periodOf>[0],
  account = north.accountId,
) {
  const { timeZone } = await readProfile(services.db, account);
  return figuresOf(services, account, periodOf(request, timeZone, services.now()));
}

const patch = (name: string, criticality: number, released: string, cve: string) => ({
  patch_id: name,
  patch_name: name,
  patch_criticality: criticality,
  patch_release_date: `${released}T00:00:00Z`,
  patch_cve_ids: [cve],
});
export const rollup = patch("Rollup", 201, "2026-07-01", "CVE-2099-1001");
export const hotfix = patch("Hotfix", 203, "2026-09-10", "CVE-2099-1002");

export function loadExploitedFlaws(parapet: InProcess) {
  const vulnerabilities = [
    { cveID: "CVE-2099-1001", product: "Quillpad", knownRansomwareCampaignUse: "Known" },
    { cveID: "CVE-2099-1002", product: "Reader" },
    { cveID: "CVE-2099-1003", product: "Viewer" },
  ];
  const file = JSON.stringify({ dateReleased: "2026-08-28T00:00:00Z", vulnerabilities });
  return uploadCatalogue(parapet.as(), new TextEncoder().encode(file), false);
}

export async function ransomware(parapet: InProcess, devices: Record<string, RecordKey>) {
  for (const [name, { account, id }] of Object.entries(devices))
    await noise(parapet, name, infected(id, name, { account, threatScore: 10 }));
}
