import { CompiledQuery, sql, type RawBuilder } from "kysely";
import { inBatches } from "@/lib/db/columns";
import { isPostgres, type Db } from "@/lib/db/engines";
import type { Schema } from "./schema";

export type Value = string | number | null;
type Table = Schema["tables"][number];
type Row = Record<string, Value>;

const ROWS_AT_ONCE = 500;

/** Reads the database as it was at one moment, and keeps no writer waiting. */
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

/** Call it in a snapshot. */
export async function* rowsOf(db: Db, { name, columns }: Table): AsyncGenerator<Value[][]> {
  const table = sql.table(name);
  const limit = sql.lit(ROWS_AT_ONCE);
  if (isPostgres(db))
    await sql`declare backup no scroll cursor for select * from ${table}`.execute(db);
  for (let after: Value = 0; ;) {
    const query: RawBuilder<Row> = isPostgres(db)
      ? sql<Row>`fetch ${limit} from backup`
      : sql<Row>`select rowid as "rowid", * from ${table} where rowid > ${after} order by rowid limit ${limit}`;
    const { rows } = await query.execute(db);
    if (rows.length === 0) break;
    yield rows.map((row) => columns.map((column) => row[column] ?? null));
    after = rows.at(-1)?.rowid ?? null;
  }
  if (isPostgres(db)) await sql`close backup`.execute(db);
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
