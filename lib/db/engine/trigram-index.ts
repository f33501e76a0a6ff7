import { sql } from "kysely";
import { hasTable, isPostgres, type Db } from "./database";

/**
 * Lets PostgreSQL find the incidents that hold a word without reading them all. No query names the
 * index, so the results are the same where the server lacks `pg_trgm` or the role may not create it.
 * This is no migration, so that an extension which is installed later is used from the next start.
 */
export async function addTrigramIndex(db: Db): Promise<void> {
  if (!isPostgres(db) || (await hasTable(db, "incidentsByText"))) return;
  await sql`do $$ begin
    create extension if not exists pg_trgm;
    execute format(
      'create index "incidentsByText" on incidents using gin ("searchText" %s.gin_trgm_ops)',
      (select extnamespace::regnamespace from pg_extension where extname = 'pg_trgm'));
  exception when others then
    raise warning 'Parapet searches without a trigram index: %', sqlerrm;
  end $$`.execute(db);
}
