import { sql, type RawBuilder } from "kysely";

export function receipts(text: RawBuilder<unknown>): RawBuilder<unknown>[] {
  return [
    sql`alter table operations add column sequence bigint not null default 0`,
    sql`update operations set sequence = "requestedAt"`,
    sql`create index "operationsBySequence" on operations (sequence)`,
    sql`create index "operationsByOriginal" on operations ("retryOf")`,
    sql`alter table operations add column "needsRequester" integer not null default 1`,
    sql`update operations set "needsRequester" = 0
      where kind = 'release' and "requestDigest" is null and "retryOf" is null`,
    sql`alter table "operationTargets" add column "retriedAs" ${text}`,
    sql`update "operationTargets"
      set "retriedAs" = (select "retriedAs" from operations where id = "operationId")
      where outcome = 'failed'`,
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
