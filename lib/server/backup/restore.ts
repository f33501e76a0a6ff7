import { randomUUID } from "node:crypto";
import { saveAuditRecord } from "@/lib/db/audit/audit";
import { insertRows } from "@/lib/db/backup/rows";
import { dropSchema, firstTableWithRows, schemaAfter } from "@/lib/db/backup/schema";
import { inTransaction, type Transaction } from "@/lib/db/engine/database";
import {
  appliedMigrations,
  applyMigrations,
  MIGRATIONS_LOCK,
  unknownMigration,
} from "@/lib/db/migrate";
import { problem } from "@/lib/model/problem";
import { toIso } from "@/lib/model/time/time";
import type { Settings } from "@/lib/server/core/settings";
import { openStorageWith } from "@/lib/server/core/storage";
import { secretCheck } from "./backup";
import { disarm, type Disarmed } from "./disarm";
import { readBackup, type Header } from "./file";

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
  { now, by, keepTokens = false }: { now: number; by: string; keepTokens?: boolean },
): Promise<Restored> {
  const { createdAt, migrations, secretCheck: sealedWith } = await checkedHeader(path);
  const { db, secret } = await openStorageWith(settings, appliedMigrations);
  try {
    return await inTransaction(db, MIGRATIONS_LOCK, async (trx) => {
      await clear(trx);
      await applyMigrations(trx, now, migrations);
      let rows = 0;
      for await (const part of readBackup(path)) {
        if ("format" in part) continue;
        await insertRows(trx, { name: part.table, columns: part.columns }, part.rows);
        rows += part.rows.length;
      }
      await applyMigrations(trx, now);
      const details = { createdAt, rows, keepTokens, ...(await disarm(trx, now, keepTokens)) };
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
