// Without statistics SQLite takes `account = ?` to leave ten rows, and walks a whole account where
// another index would find one. Fixed estimates correct that, and give every installation the plans
// that are tested.
import { sql } from "kysely";
import type { Db } from "./database";

const ROWS = 1_000_000;
const ROWS_IN_ACCOUNT = 20_000;
/** What SQLite assumes by itself for the columns after the first. */
const ROWS_PER_VALUE = 10;

/** Run it whenever the schema has changed. */
export async function writeEstimates(db: Db): Promise<void> {
  const { rows } = await sql<{ table: string; name: string; columns: number; isUnique: number }>`
    select made.name as "table", list.name, list."unique" as "isUnique",
      (select count(*) from pragma_index_info(list.name)) as columns
    from pragma_table_list as made join pragma_index_list(made.name) as list
    where made.type = 'table' and not list.partial and columns > 1
      and (select name from pragma_index_info(list.name) where seqno = 0) = 'account'`.execute(db);
  // This creates the table of statistics, and loads it.
  const load = sql`analyze sqlite_schema`;
  await load.execute(db);
  await sql`delete from sqlite_stat1`.execute(db);
  for (const { table, name, columns, isUnique } of rows) {
    const others = Array.from({ length: columns - 1 }, (_, place) =>
      isUnique && place === columns - 2 ? 1 : ROWS_PER_VALUE - place,
    );
    const estimate = [ROWS, ROWS_IN_ACCOUNT, ...others].join(" ");
    await sql`insert into sqlite_stat1 values (${table}, ${name}, ${estimate})`.execute(db);
  }
  await load.execute(db);
}
