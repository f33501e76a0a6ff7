// What a migration may know of the engine. Released migrations import this file, so it cannot move.
import { sql, type RawBuilder } from "kysely";

export type Engine = "sqlite" | "postgres";

/** Ends a `create table` whose rows are little more than their key, which SQLite would store twice. */
export function storedByKey(engine: Engine): RawBuilder<unknown> {
  return engine === "sqlite" ? sql`without rowid` : sql``;
}
