// Reports in process. The test sets the one clock that Parapet and the simulator share.
import { vi } from "vitest";
import { readProfile } from "@/lib/db/accounts/profiles";
import { periodOf } from "@/lib/model/reports/period";
import { figuresOf } from "@/lib/server/reports/figures";
import { startSnapshots } from "@/lib/server/reports/snapshots";
import { openInProcess, type InProcess } from "./in-process";
import { test as base } from "./rules";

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
