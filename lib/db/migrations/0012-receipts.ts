import { sql, type RawBuilder } from "kysely";

export function receipts(text: RawBuilder<unknown>): RawBuilder<unknown>[] {
  return [
    sql`alter table operations add column sequence bigint not null default 0`,
    sql`update operations set sequence = "requestedAt"`,
    sql`create index "operationsBySequence" on operations (sequence)`,
    sql`alter table "operationTargets" add column "stateSeen" ${text}`,
    sql`alter table "operationTargets" add column "stateBefore" ${text}`,
    sql`alter table "operationTargets" add column "unchangedAt" bigint`,
    sql`alter table "operationTargets" add column "isSuperseded" integer not null default 0`,
    sql`update "operationTargets" set subject = 'reboot:' || id
      where "operationId" in (select id from operations where kind = 'reboot')`,
    // The target of a block or an unblock is labelled with its address.
    sql`update "operationTargets" set subject = 'block:' || label
      where subject is null and exists (select 1 from operations
        where operations.id = "operationId" and options like '%blockAddress"%'
          and options like '%"address":"' || label || '"%')`,
  ];
}
