// Copying a migrated database is quicker than migrating each.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { readSettings } from "@/lib/server/core/settings";
import { DATABASE_FILE, openStorage } from "@/lib/server/core/storage";
import { freshStorage } from "./storage";

async function migrateNew(sqlite: boolean) {
  const storage = await freshStorage({ sqlite });
  const { db } = await openStorage(readSettings(storage.env), Date.now());
  await db.destroy();
  return storage;
}

/** Vitest runs this once for PostgreSQL, and its workers inherit the variable. */
export async function setup() {
  const { database, remove } = await migrateNew(false);
  process.env.TEST_TEMPLATE_DATABASE = database;
  return remove;
}

let sqliteTemplate: Promise<Buffer> | undefined;

async function readSqliteTemplate() {
  const { env, remove } = await migrateNew(true);
  const contents = readFileSync(join(env.PARAPET_DATA_DIR!, DATABASE_FILE));
  await remove();
  return contents;
}

/** As `freshStorage`, with the tables already there. */
export async function migratedStorage({ sqlite = !process.env.TEST_DATABASE_URL } = {}) {
  const storage = await freshStorage({ sqlite, template: process.env.TEST_TEMPLATE_DATABASE });
  if (sqlite) {
    const dataDir = storage.env.PARAPET_DATA_DIR!;
    mkdirSync(dataDir, { mode: 0o700 });
    writeFileSync(join(dataDir, DATABASE_FILE), await (sqliteTemplate ??= readSqliteTemplate()));
  }
  return storage;
}
