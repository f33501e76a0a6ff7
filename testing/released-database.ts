import { readdirSync } from "node:fs";
import { sql } from "kysely";
import { onTestFinished } from "vitest";
import { insertRows } from "@/lib/db/backup/rows";
import { connect, type Db } from "@/lib/db/engine/database";
import { appliedMigrations, applyMigrations } from "@/lib/db/migrate";
import { readBackup } from "@/lib/server/backup/file";
import { readSettings } from "@/lib/server/core/settings";
import { openStorageWith } from "@/lib/server/core/storage";
import { freshStorage } from "./storage";

const released = readdirSync("lib/db/migrations")
  .map((file) => file.replace(/\.ts$/, ""))
  .filter((name) => name < "0011");

/** An empty database with the tables of 0.1.0. */
export async function releasedDatabase() {
  const { env, remove } = await freshStorage();
  const url = env.DATABASE_URL;
  const db = connect(url ? { url, connections: 2 } : { file: ":memory:" });
  onTestFinished(async () => {
    await db.destroy();
    await remove();
  });
  await db.transaction().execute((trx) => applyMigrations(trx, 1, released));
  return db;
}

/** A database of 0.1.0, with what that release stored. */
export async function firstRelease(): Promise<Db> {
  const storage = await freshStorage();
  onTestFinished(storage.remove);
  const { db } = await openStorageWith(readSettings(storage.env), appliedMigrations);
  onTestFinished(() => db.destroy());
  await db.transaction().execute(async (trx) => {
    for await (const part of readBackup("e2e/releases/0.1.0/backup.gz")) {
      if ("format" in part) await applyMigrations(trx, 0, part.migrations);
      else await insertRows(trx, { name: part.table, columns: part.columns }, part.rows);
    }
  });
  return db;
}

/** Untyped, since the types describe only the newest tables. */
export async function insertRow(db: Db, table: string, row: object) {
  const columns = sql.join(Object.keys(row).map((column) => sql.id(column)));
  const values = sql.join(Object.values(row));
  await sql`insert into ${sql.id(table)} (${columns}) values (${values})`.execute(db);
}
