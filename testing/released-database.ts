import { readdirSync } from "node:fs";
import { sql } from "kysely";
import { onTestFinished } from "vitest";
import { connect, type Db } from "@/lib/db/engine/database";
import { applyMigrations } from "@/lib/db/migrate";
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

/** Untyped, since the types describe only the newest tables. */
export async function insertRow(db: Db, table: string, row: object) {
  const columns = sql.join(Object.keys(row).map((column) => sql.id(column)));
  const values = sql.join(Object.values(row));
  await sql`insert into ${sql.id(table)} (${columns}) values (${values})`.execute(db);
}
