import { sql, type RawBuilder } from "kysely";

export function restoreTime(): RawBuilder<unknown>[] {
  return [sql`alter table "activityLog" add column "restoredAt" bigint`];
}
