import { readdirSync } from "node:fs";
import { sql } from "kysely";
import { onTestFinished } from "vitest";
import { insertRows } from "@/lib/db/backup/rows";
import { SEEDED_TABLE } from "@/lib/db/backup/schema";
import { connect, hasTable, type Db } from "@/lib/db/engine/database";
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

/** A database on the engine under test, with a release's own tables and what it stored in them. */
export async function storedRelease(version: string) {
  const { env, remove } = await freshStorage();
  onTestFinished(remove);
  const { db } = await openStorageWith(readSettings(env), appliedMigrations);
  onTestFinished(() => db.destroy());
  let madeAt = 0;
  await db.transaction().execute(async (trx) => {
    for await (const part of readBackup(`e2e/releases/${version}/backup.gz`)) {
      if ("format" in part) {
        madeAt = Date.parse(part.createdAt);
        await applyMigrations(trx, 0, part.migrations);
        if (await hasTable(trx, SEEDED_TABLE)) await trx.deleteFrom(SEEDED_TABLE).execute();
      } else await insertRows(trx, { name: part.table, columns: part.columns }, part.rows);
    }
  });
  return { db, env, madeAt };
}

export async function firstRelease(): Promise<Db> {
  return (await storedRelease("0.1.0")).db;
}

/** Untyped, since the types describe only the newest tables. */
export async function insertRow(db: Db, table: string, row: object) {
  const columns = sql.join(Object.keys(row).map((column) => sql.id(column)));
  const values = sql.join(Object.values(row));
  await sql`insert into ${sql.id(table)} (${columns}) values (${values})`.execute(db);
}
