import { sql, type RawBuilder } from "kysely";

/** A state from before has no cause. Its `trouble` is the whole text, until the next read. */
export function syncCauses(text: RawBuilder<unknown>): RawBuilder<unknown>[] {
  return [sql`alter table "syncStates" add column cause ${text}`];
}
