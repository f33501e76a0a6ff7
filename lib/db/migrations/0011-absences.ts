import { sql, type RawBuilder } from "kysely";

export function absences(): RawBuilder<unknown>[] {
  return [sql`alter table jobs add column "startedAt" bigint`];
}
