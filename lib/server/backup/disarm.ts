// A restored database misses everything after the backup, so its pending work must not run.
import { z } from "zod";
import { suspendTokens } from "@/lib/db/auth/credentials";
import {
  endSignInsAndLinks,
  remindInsteadOfReleasing,
  setOperationOptions,
  stopOperations,
  unconfirmedIsolations,
} from "@/lib/db/backup/unfinished";
import { fromJson } from "@/lib/db/engine/columns";
import type { Transaction } from "@/lib/db/engine/database";
import { noticeTime, saveWatchedAccounts, watchedAccounts } from "@/lib/db/notifications/notices";
import { storedWebhooks, updateWebhook } from "@/lib/db/notifications/webhooks";
import { saveSchedule, storedSchedules } from "@/lib/db/schedules/schedules";
import { scheduleSync } from "@/lib/server/core/sync/schedule";
import { nextRuns } from "@/lib/server/schedules/calendar";

export interface Disarmed {
  stoppedOperations: number;
  /** Timed releases that are now reminders. */
  heldReleases: number;
  suspendedTokens: number;
}

async function holdReleases(trx: Transaction): Promise<number> {
  for (const { id, options } of await unconfirmedIsolations(trx)) {
    await setOperationOptions(trx, id, {
      ...fromJson(z.looseObject({}), options),
      onExpiry: "remind",
    });
  }
  return remindInsteadOfReleasing(trx);
}

/** Runs that fell due since the backup may have happened already, so they are skipped. */
async function skipPastRuns(trx: Transaction, now: number): Promise<void> {
  for (const schedule of await storedSchedules(trx)) {
    if (schedule.nextAt === null || schedule.nextAt > now) continue;
    const [nextAt = null] = nextRuns(schedule.settings, now, 1);
    await saveSchedule(trx, { ...schedule, nextAt });
  }
}

/** The original may have sent what was waiting, and announced what happened until now. */
async function skipOldNotices(trx: Transaction, now: number): Promise<void> {
  const doneThrough = await noticeTime(trx, now);
  for (const { id, progress, lastResult } of await storedWebhooks(trx)) {
    await updateWebhook(trx, id, {
      progress: { ...progress, doneThrough, delivery: null },
      lastResult: lastResult && { ...lastResult, retryAt: null },
    });
  }
  const watched = (await watchedAccounts(trx)).map((one) => ({ ...one, restoredAt: now }));
  await saveWatchedAccounts(trx, watched, []);
  await scheduleSync(
    trx,
    watched.map(({ account }) => account),
    now,
  );
}

export async function disarm(
  trx: Transaction,
  now: number,
  keepTokens: boolean,
): Promise<Disarmed> {
  const stoppedOperations = await stopOperations(trx, now);
  const heldReleases = await holdReleases(trx);
  await skipPastRuns(trx, now);
  await endSignInsAndLinks(trx);
  await skipOldNotices(trx, now);
  // Any of them may have been revoked since.
  const suspendedTokens = keepTokens ? 0 : await suspendTokens(trx, now);
  return { stoppedOperations, heldReleases, suspendedTokens };
}
