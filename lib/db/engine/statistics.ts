// PostgreSQL plans by statistics that autovacuum gathers once a minute at best. A first sync outgrows
// them in seconds, and a lookup by key that was planned for an empty table then walks a whole account.
import { sql } from "kysely";
import type { Tables } from "@/lib/db/tables";
import { isPostgres, type Db } from "./database";

/** Fewer rows than this come too slowly to outrun autovacuum. */
const MIN_ROWS = 40;
const MIN_PAGES = 4;
/** All the earlier analyses of a table together then cost less than the last. */
const GROWTH = 3;

/** Call it after writing `rows` rows. It never waits for another analysis. */
export async function analyzeIfGrown(db: Db, table: keyof Tables, rows: number): Promise<void> {
  if (!isPostgres(db) || rows < MIN_ROWS) return;
  const grown = await sql`select 1 from pg_class where oid = to_regclass(quote_ident(${table}))
    and pg_relation_size(oid) / current_setting('block_size')::integer
      >= greatest(${sql.lit(MIN_PAGES)}, ${sql.lit(GROWTH)} * relpages)`.execute(db);
  if (grown.rows.length > 0) await sql`analyze (skip_locked) ${sql.table(table)}`.execute(db);
}
