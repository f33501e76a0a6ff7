import { sql } from "kysely";
import { connect, type Db } from "@/lib/db/engine/database";
import { applyMigrations } from "@/lib/db/migrate";

export interface Schema {
  /** In foreign-key order, referenced tables first. Excludes the migrations table. */
  tables: { name: string; columns: string[] }[];
  views: string[];
  /** SQLite only. Triggers fill them, so they are not backed up. */
  textIndexes: string[];
}

/** What these migrations make, found by running them in memory. It is the same on both engines. */
export async function schemaAfter(migrations: readonly string[]): Promise<Schema> {
  const db = connect({ file: ":memory:" });
  try {
    await db.transaction().execute((trx) => applyMigrations(trx, 0, migrations));
    const { rows } = await sql<{ name: string; type: string }>`
      select made.name, kinds.type from sqlite_master as made
      join pragma_table_list as kinds on kinds.name = made.name
      where made.name <> 'migrations' and made.name not like 'sqlite%' order by made.rowid
    `.execute(db);
    const described = await db.introspection.getTables();
    const columnsOf = (table: string): string[] =>
      described.find(({ name }) => name === table)?.columns.map(({ name }) => name) ?? [];
    return {
      tables: rows.flatMap(({ name, type }) =>
        type === "table" ? { name, columns: columnsOf(name) } : [],
      ),
      views: rows.flatMap(({ name, type }) => (type === "view" ? name : [])),
      textIndexes: rows.flatMap(({ name, type }) => (type === "virtual" ? name : [])),
    };
  } finally {
    await db.destroy();
  }
}

/** Its one row is written by its migration, so even a new database has it. */
export const SEEDED_TABLE = "activityLog";

export async function firstTableWithRows(db: Db, { tables }: Schema): Promise<string | undefined> {
  for (const { name } of tables) {
    if (name === SEEDED_TABLE) continue;
    const { rows } = await sql`select 1 from ${sql.table(name)} limit 1`.execute(db);
    if (rows.length > 0) return name;
  }
  return undefined;
}

export async function dropSchema(db: Db, { tables, views, textIndexes }: Schema): Promise<void> {
  for (const view of views.toReversed()) await sql`drop view ${sql.table(view)}`.execute(db);
  for (const { name } of tables.toReversed()) await sql`drop table ${sql.table(name)}`.execute(db);
  for (const name of textIndexes) await sql`drop table if exists ${sql.table(name)}`.execute(db);
  await db.deleteFrom("migrations").execute();
}
