import { sql, type RawBuilder } from "kysely";

export function absences(text: RawBuilder<unknown>): RawBuilder<unknown>[] {
  return [
    sql`alter table jobs add column "startedAt" bigint`,
    sql`alter table "syncStates" add column doubt ${text}`,
    sql`alter table "mirrorRecords" drop column "missedPasses"`,
    sql`alter table "mirrorRecords" add column "missingSince" bigint`,
    sql`create index "mirrorRecordsMissing" on "mirrorRecords" (account, resource)
      where "missingSince" is not null`,
    sql`alter table incidents add column gone integer not null default 0`,
    sql`update incidents set summary = substr(summary, 1, 999) || '…' where length(summary) > 1000`,
  ];
}
