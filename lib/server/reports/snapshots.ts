// Keeps one row for each account and day, from the mirror alone.
import { readProfile } from "@/lib/db/accounts/profiles";
import { accountsIn } from "@/lib/db/connections/connections";
import { scheduleJob } from "@/lib/db/jobs/jobs";
import {
  countDevicesByState,
  countMissingPatches,
  findSnapshots,
  pruneSnapshots,
  saveSnapshots,
} from "@/lib/db/reports/snapshots";
import type { Licence } from "@/lib/model/devices/deployment";
import type { Snapshot } from "@/lib/model/reports/figures";
import { dayOf, startOfDay } from "@/lib/model/reports/period";
import {
  patchFigures,
  READING_EVERY,
  withReading,
  type StoredSnapshot,
} from "@/lib/model/reports/snapshot";
import { eachLevel } from "@/lib/model/risk/risk";
import { MINUTE } from "@/lib/model/time/time";
import type { JobKind } from "@/lib/server/core/jobs/job";
import type { Services } from "@/lib/server/core/services";
import { RETENTION_PERIOD } from "@/lib/server/core/sync/resource";
import { licenceUse, sourcesOf, storedLicences, type Source, type Sources } from "./sources";

const JOB = "snapshots";
/** The oldest report that can be made still has a period to be compared with. */
const KEPT_FOR = 2 * RETENTION_PERIOD;

/** Any other state says that it cannot be encrypted, or that nothing is known. */
const encryptionReports = ["enabled", "disabled", "error", "installError"];

type FleetParts = Omit<Snapshot, "day" | "patches" | "licences">;

async function fleetParts(
  { db }: Services,
  account: string,
  isRead: (source: keyof Sources) => boolean,
): Promise<FleetParts> {
  const groups = isRead("devices") ? await countDevicesByState(db, account) : null;
  const count = (test: (group: NonNullable<typeof groups>[number]) => boolean): number =>
    (groups ?? []).filter(test).reduce((sum, group) => sum + group.count, 0);
  return {
    devices: groups && count(() => true),
    protected: groups && isRead("protection") ? count((one) => one.protection === "enabled") : null,
    encryptable: groups && count(({ encryption }) => encryptionReports.includes(encryption)),
    encrypted: groups && count(({ encryption }) => encryption === "enabled"),
    risk:
      groups && isRead("risk") ? eachLevel((level) => count(({ risk }) => risk === level)) : null,
  };
}

function licenceSums(licences: readonly Licence[]): Snapshot["licences"] {
  const sums = { used: 0, total: 0 };
  for (const { used, total } of licences.map(licenceUse)) {
    if (used === null || total === null) return null;
    sums.used += used;
    sums.total += total;
  }
  return sums;
}

/** A poll that fails once loses nothing, so only an hour without one counts. */
function wasPolled({ readAt }: Source, now: number): boolean {
  return readAt !== null && now - readAt <= READING_EVERY;
}

/** Today's snapshot, with what the mirror holds now. It stores nothing. */
export async function snapshotOfToday(
  services: Services,
  account: string,
  timeZone: string,
): Promise<StoredSnapshot> {
  const { db } = services;
  const now = services.now();
  const day = dayOf(now, timeZone);
  const dayStart = startOfDay(day, timeZone);
  const sources = await sourcesOf(services, account);
  const isRead = (name: keyof Sources): boolean =>
    sources[name].isComplete && (sources[name].readAt ?? 0) >= dayStart;
  const patches = isRead("patches") ? await countMissingPatches(db, account) : null;
  const licences = isRead("licences") ? await storedLicences(services, account) : null;
  const reading: StoredSnapshot = {
    day,
    takenAt: now,
    incidents: wasPolled(sources.incidents, now) ? "all" : "none",
    ...(await fleetParts(services, account, isRead)),
    patches: patches && patchFigures(patches.missing, patches.devices, now),
    licences: licences && licenceSums(licences),
  };
  return withReading((await findSnapshots(db, account, day, day)).get(day), reading, dayStart);
}

/** The first reading waits a little, for the mirror to catch up after a start. */
export function startSnapshots({ db, now }: Services): Promise<void> {
  return scheduleJob(db, { kind: JOB, subject: "all" }, now() + MINUTE);
}

/** A reading replaces its day's row, so one that is repeated after a crash adds nothing. */
export function snapshotJob(services: Services): JobKind {
  const { db, now } = services;
  return {
    name: JOB,
    parallel: 1,
    async run({ write, beforeBatch }) {
      for (const { id, enabled, connectionId } of await accountsIn(db, "all")) {
        await beforeBatch();
        const { timeZone } = await readProfile(db, id);
        const isInUse = enabled === 1 && connectionId !== null;
        const taken = isInUse ? [await snapshotOfToday(services, id, timeZone)] : [];
        await write(JOB, async (trx) => {
          await saveSnapshots(trx, id, taken);
          await pruneSnapshots(trx, id, dayOf(now() - KEPT_FOR, timeZone));
        });
      }
      return now() + READING_EVERY;
    },
  };
}
