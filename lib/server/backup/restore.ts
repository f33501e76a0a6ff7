import { randomUUID } from "node:crypto";
import { z } from "zod";
import { startEpoch } from "@/lib/db/activity/activity";
import { saveAuditRecord } from "@/lib/db/audit/audit";
import { suspendTokens } from "@/lib/db/auth/credentials";
import { insertRows } from "@/lib/db/backup/rows";
import { dropSchema, firstTableWithRows, schemaAfter, SEEDED_TABLE } from "@/lib/db/backup/schema";
import {
  endSignInsAndLinks,
  remindInsteadOfReleasing,
  setOperationOptions,
  stopOperations,
  stopReportMail,
  unconfirmedIsolations,
} from "@/lib/db/backup/pending-work";
import { fromJson } from "@/lib/db/engine/columns";
import { hasTable, inTransaction, type Transaction } from "@/lib/db/engine/database";
import {
  appliedMigrations,
  applyMigrations,
  MIGRATIONS_LOCK,
  unknownMigration,
} from "@/lib/db/migrate";
import { noticeTime, saveWatchedAccounts, watchedAccounts } from "@/lib/db/notifications/notices";
import { clearQueuedMail } from "@/lib/db/notifications/queued-mail";
import { storedWebhooks, updateWebhook } from "@/lib/db/notifications/webhooks";
import { updateAutomation } from "@/lib/db/rules/automation";
import { storedRules } from "@/lib/db/rules/rules";
import { saveSchedule, storedSchedules } from "@/lib/db/schedules/schedules";
import { skipUnannounced } from "@/lib/db/watchlists/arrivals";
import { problem } from "@/lib/model/problem";
import { toIso } from "@/lib/model/time/time";
import type { Settings } from "@/lib/server/core/settings";
import { openStorageWith } from "@/lib/server/core/storage";
import type { MirroredResource } from "@/lib/server/core/sync/resource";
import { scheduleSync } from "@/lib/server/core/sync/schedule";
import { skipDueWarnings } from "@/lib/server/rules/watch";
import { nextRuns } from "@/lib/server/schedules/calendar";
import { secretCheck } from "./backup";
import { readBackup, type Header } from "./file";

interface DisarmOptions {
  now: number;
  keepTokens: boolean;
  /** Read again at once, in the accounts that are watched for notices. */
  resources: readonly MirroredResource[];
}

interface Disarmed {
  stoppedOperations: number;
  /** Timed releases that are now reminders. */
  heldReleases: number;
  suspendedTokens: number;
  rulesPaused: boolean;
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
async function skipOldNotices(trx: Transaction, { now, resources }: DisarmOptions): Promise<void> {
  const doneThrough = await noticeTime(trx, now);
  await clearQueuedMail(trx);
  await skipUnannounced(trx);
  await skipDueWarnings(trx, now);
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
    resources,
  );
}

/** A restored database misses everything after the backup, so its pending work must not run. */
async function disarm(trx: Transaction, options: DisarmOptions): Promise<Disarmed> {
  const { now, keepTokens } = options;
  const stoppedOperations = await stopOperations(trx, now);
  const heldReleases = await holdReleases(trx);
  await skipPastRuns(trx, now);
  await startEpoch(trx, now);
  await endSignInsAndLinks(trx);
  await skipOldNotices(trx, options);
  await stopReportMail(trx);
  // Any of them may have been revoked since.
  const suspendedTokens = keepTokens ? 0 : await suspendTokens(trx, now);
  // What they did after the backup is not in their hits, nor in their caps.
  const rulesPaused = (await storedRules(trx)).length > 0;
  if (rulesPaused)
    await updateAutomation(trx, { paused: true, pausedBy: null, pausedAt: toIso(now) });
  return { stoppedOperations, heldReleases, suspendedTokens, rulesPaused };
}

export interface Restored extends Disarmed {
  createdAt: string;
  rows: number;
  sameSecret: boolean;
}

/** Reads it to its end, so that a damaged file is refused before a database is even opened. */
async function checkedHeader(path: string): Promise<Header> {
  let header: Header | undefined;
  for await (const part of readBackup(path)) if ("format" in part) header = part;
  if (header?.version === 1 && unknownMigration(header.migrations) === undefined) return header;
  throw problem(400, `${path} was made by a newer release. Upgrade Parapet, and restore it then.`);
}

/** Drops any tables that another command created, since the backup may have an older schema. */
async function clear(trx: Transaction): Promise<void> {
  const applied = await appliedMigrations(trx);
  if (applied.length === 0) return;
  const schema = await schemaAfter(applied);
  const used = await firstTableWithRows(trx, schema);
  if (used !== undefined) {
    const advice = "Restore into a new PARAPET_DATA_DIR, or a new PostgreSQL database.";
    throw problem(409, `The database is not empty: it has rows in "${used}". ${advice}`);
  }
  await dropSchema(trx, schema);
}

/** One transaction: the backup's own tables, its rows, and then any migrations that came since. */
export async function restore(
  settings: Settings,
  path: string,
  options: DisarmOptions & { by: string },
): Promise<Restored> {
  const { now, by, keepTokens } = options;
  const { createdAt, migrations, secretCheck: sealedWith } = await checkedHeader(path);
  const { db, secret } = await openStorageWith(settings, appliedMigrations);
  try {
    return await inTransaction(db, MIGRATIONS_LOCK, async (trx) => {
      await clear(trx);
      await applyMigrations(trx, now, migrations);
      if (await hasTable(trx, SEEDED_TABLE)) await trx.deleteFrom(SEEDED_TABLE).execute();
      let rows = 0;
      for await (const part of readBackup(path)) {
        if ("format" in part) continue;
        await insertRows(trx, { name: part.table, columns: part.columns }, part.rows);
        rows += part.rows.length;
      }
      await applyMigrations(trx, now);
      const details = { createdAt, rows, keepTokens, ...(await disarm(trx, options)) };
      await saveAuditRecord(trx, {
        id: randomUUID(),
        timestamp: toIso(now),
        event: "backup.restored",
        outcome: "succeeded",
        ...{ actor: by, via: "command", address: null, account: null, target: null, details },
      });
      return { ...details, sameSecret: sealedWith === secretCheck(secret) };
    });
  } finally {
    await db.destroy();
  }
}
