import { CompiledQuery, sql } from "kysely";
import { inBatches } from "@/lib/db/engine/columns";
import { isPostgres, type Db } from "@/lib/db/engine/database";
import type { Schema } from "./schema";

export type Value = string | number | null;
type Table = Schema["tables"][number];
type Row = Record<string, Value>;

const ROWS_AT_ONCE = 500;

/** Reads a consistent snapshot of the database without blocking writers. */
export function inSnapshot<Result>(
  db: Db,
  work: (snapshot: Db) => Promise<Result>,
): Promise<Result> {
  return db.connection().execute(async (snapshot) => {
    const begin = isPostgres(db)
      ? "begin isolation level repeatable read read only"
      : "begin deferred";
    await snapshot.executeQuery(CompiledQuery.raw(begin));
    try {
      return await work(snapshot);
    } finally {
      await snapshot.executeQuery(CompiledQuery.raw("rollback"));
    }
  });
}

async function* postgresRows(db: Db, name: string): AsyncGenerator<Row[]> {
  await sql`declare backup no scroll cursor for select * from ${sql.table(name)}`.execute(db);
  for (;;) {
    const { rows } = await sql<Row>`fetch ${sql.lit(ROWS_AT_ONCE)} from backup`.execute(db);
    if (rows.length === 0) break;
    yield rows;
  }
  await sql`close backup`.execute(db);
}

/** The columns by which SQLite orders a table on disk. */
async function storageKey(db: Db, table: string): Promise<string[]> {
  const { rows } = await sql<{ name: string }>`
    select part.name from pragma_table_list(${table}) as kind, pragma_table_info(${table}) as part
    where kind.wr and part.pk > 0 order by part.pk
  `.execute(db);
  return rows.length > 0 ? rows.map(({ name }) => name) : ["rowid"];
}

async function* sqliteRows(db: Db, name: string): AsyncGenerator<Row[]> {
  const key = await storageKey(db, name);
  const columns = sql.join(key.map((column) => sql.id(column)));
  const named = sql.join(key.map((column) => sql`${sql.id(column)} as ${sql.id(column)}`));
  for (let after = sql`true`; ;) {
    const { rows } = await sql<Row>`select ${named}, * from ${sql.table(name)}
      where ${after} order by ${columns} limit ${sql.lit(ROWS_AT_ONCE)}`.execute(db);
    const last = rows.at(-1);
    if (!last) return;
    yield rows;
    after = sql`(${columns}) > (${sql.join(key.map((column) => last[column]))})`;
  }
}

/** Call it in a snapshot. */
export async function* rowsOf(db: Db, { name, columns }: Table): AsyncGenerator<Value[][]> {
  for await (const rows of isPostgres(db) ? postgresRows(db, name) : sqliteRows(db, name))
    yield rows.map((row) => columns.map((column) => row[column] ?? null));
}

export async function insertRows(
  db: Db,
  { name, columns }: Table,
  rows: readonly Value[][],
): Promise<void> {
  const names = sql.join(columns.map((column) => sql.id(column)));
  for (const batch of inBatches(rows, ROWS_AT_ONCE)) {
    const values = sql.join(batch.map((row) => sql`(${sql.join(row)})`));
    await sql`insert into ${sql.table(name)} (${names}) values ${values}`.execute(db);
  }
}
