// A restored copy knows nothing of what happened after the backup, so it must not act on what it knew.
import { z } from "zod";
import {
  endSignInsAndLinks,
  remindInsteadOfReleasing,
  setOperationOptions,
  stopOperations,
  unconfirmedIsolations,
} from "@/lib/db/backup/unfinished";
import { fromJson } from "@/lib/db/columns";
import type { Db } from "@/lib/db/engines";
import { saveSchedule, storedSchedules } from "@/lib/db/schedules";
import { nextRuns } from "@/lib/server/schedules/calendar";

export interface Disarmed {
  stoppedOperations: number;
  /** Timed releases that are now reminders. */
  heldReleases: number;
}

async function holdReleases(trx: Db): Promise<number> {
  for (const { id, options } of await unconfirmedIsolations(trx)) {
    await setOperationOptions(trx, id, {
      ...fromJson(z.looseObject({}), options),
      onExpiry: "remind",
    });
  }
  return remindInsteadOfReleasing(trx);
}

/** A run that fell due since the backup may have been made, and is not caught up with. */
async function skipPastRuns(trx: Db, now: number): Promise<void> {
  for (const schedule of await storedSchedules(trx)) {
    if (schedule.nextAt === null || schedule.nextAt > now) continue;
    const [nextAt = null] = nextRuns(schedule.settings, now, 1);
    await saveSchedule(trx, { ...schedule, nextAt });
  }
}

export async function disarm(trx: Db, now: number): Promise<Disarmed> {
  const stoppedOperations = await stopOperations(trx, now);
  const heldReleases = await holdReleases(trx);
  await skipPastRuns(trx, now);
  await endSignInsAndLinks(trx);
  return { stoppedOperations, heldReleases };
}
