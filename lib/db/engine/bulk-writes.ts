// The mirror writes rows by the million, for which Kysely's builder costs as much as the database.
import { CompiledQuery, type Insertable } from "kysely";
import type { Tables } from "@/lib/db/tables";
import { inBatches } from "./columns";
import { isPostgres, withoutNul, type Db } from "./database";
import { analyzeIfGrown } from "./statistics";

/** A statement costs PostgreSQL a round trip. SQLite keeps each one prepared, so they stay small. */
function rowsAtOnce(db: Db, table: keyof Tables): number {
  if (isPostgres(db)) return 500;
  // The trigram index writes a new segment after each statement, and has to merge them later.
  return table === "incidents" ? 250 : 16;
}

function placeholders(db: Db, rows: number, columns: number): string {
  const mark = isPostgres(db) ? (place: number): string => `$${place}` : (): string => "?";
  const row = (index: number): string =>
    Array.from({ length: columns }, (_, column) => mark(index * columns + column + 1)).join(",");
  return Array.from({ length: rows }, (_, index) => `(${row(index)})`).join(",");
}

/** Every row must have the fields of the first. */
async function write(
  db: Db,
  table: keyof Tables,
  rows: readonly object[],
  ending: (columns: string[]) => string,
): Promise<void> {
  const columns = Object.keys(rows[0] ?? {});
  const start = `insert into "${table}" (${columns.map((name) => `"${name}"`).join(",")})`;
  const statements = new Map<number, string>();
  for (const batch of inBatches(rows, rowsAtOnce(db, table))) {
    const statement =
      statements.get(batch.length) ??
      `${start} values ${placeholders(db, batch.length, columns.length)} ${ending(columns)}`;
    statements.set(batch.length, statement);
    const values: unknown[] = [];
    for (const row of batch)
      for (const column of columns) values.push(withoutNul(Reflect.get(row, column) ?? null));
    await db.executeQuery(CompiledQuery.raw(statement, values));
  }
  await analyzeIfGrown(db, table, rows.length);
}

export function insertAll<Table extends keyof Tables>(
  db: Db,
  table: Table,
  rows: readonly Insertable<Tables[Table]>[],
  { skipKnown = false }: { skipKnown?: boolean } = {},
): Promise<void> {
  return write(db, table, rows, () => (skipKnown ? "on conflict do nothing" : ""));
}

interface Replacement {
  key?: readonly string[];
  /** Columns that only a new row takes. */
  insertOnly?: readonly string[];
  /** Assignments in SQL, for columns that the rows do not have. */
  alsoSet?: readonly string[];
}

/** Inserts rows, or replaces those that have their key: by default the account and the id. */
export function upsert<Table extends keyof Tables>(
  db: Db,
  table: Table,
  rows: readonly Insertable<Tables[Table]>[],
  { key = ["account", "id"], insertOnly = [], alsoSet = [] }: Replacement = {},
): Promise<void> {
  return write(db, table, rows, (columns) => {
    const replaced = columns
      .filter((name) => !key.includes(name) && !insertOnly.includes(name))
      .map((name) => `"${name}" = excluded."${name}"`);
    return `on conflict (${key.join(",")}) do update set ${[...replaced, ...alsoSet].join(",")}`;
  });
}
