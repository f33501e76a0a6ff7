import { sql, type RawBuilder } from "kysely";
import { z } from "zod";
import type { Db } from "@/lib/db/engines";

const time = z.string().transform((iso) => Date.parse(iso));
const storedDevice = z.object({
  hostName: z.string(),
  isolation: z.string(),
  isolationRecord: z.object({
    operationId: z.string(),
    by: z.string(),
    reason: z.string(),
    since: time,
    until: time.nullable(),
    onExpiry: z.string(),
    needsApproval: z.boolean(),
    note: z.string().nullable(),
  }),
});

/** Not in SQL: PostgreSQL's JSON functions refuse a document that holds an escaped NUL anywhere. */
async function copyRecords(db: Db): Promise<void> {
  const { rows } = await sql<{ account: string; id: string; item: string }>`
    select account, id, item from devices where "isolatedBy" is not null`.execute(db);
  for (const { account, id, item } of rows) {
    const { hostName, isolation, isolationRecord: record } = storedDevice.parse(JSON.parse(item));
    const tookHold = isolation === "isolated" || isolation === "isolating";
    await sql`insert into isolations (
      account, id, "hostName", "operationId", accounts, author, reason, since, until,
      "onExpiry", "needsApproval", note, "tookHold", "isOver"
    ) values (
      ${account}, ${id}, ${hostName}, ${record.operationId},
      coalesce((select accounts from operations where id = ${record.operationId}), '"all"'),
      ${record.by}, ${record.reason}, ${record.since}, ${record.until},
      ${record.onExpiry}, ${Number(record.needsApproval)}, ${record.note}, ${Number(tookHold)}, 0
    )`.execute(db);
  }
}

export function isolations(text: RawBuilder<unknown>): { execute: (db: Db) => Promise<unknown> }[] {
  return [
    sql`create table isolations (
      account ${text} not null,
      id ${text} not null,
      "hostName" ${text} not null,
      "operationId" ${text} not null,
      accounts ${text} not null,
      author ${text} not null,
      reason ${text} not null,
      since bigint not null,
      until bigint,
      "onExpiry" ${text} not null,
      "needsApproval" integer not null,
      note ${text},
      "releaseId" ${text},
      "tookHold" integer not null,
      "isOver" integer not null,
      primary key (account, id)
    )`,
    sql`create index "isolationsByOperation" on isolations ("operationId")`,
    sql`create index "isolationsByEnd" on isolations (until) where "isOver" = 0`,
    { execute: copyRecords },
    sql`update isolations set "releaseId" = (
      select operations.id from "operationTargets" as target
      join operations on operations.id = target."operationId"
      where target.account = isolations.account and target.subject = 'isolation:' || isolations.id
        and operations.kind = 'release' and operations."requestedAt" >= isolations.until
      order by operations."requestedAt" limit 1
    ) where note = 'Its release was requested.'`,
    sql`drop index "devicesByIsolation"`,
    sql`drop index "devicesByIsolationEnd"`,
    sql`alter table devices drop column "isolatedBy"`,
    sql`alter table devices drop column "isolatedUntil"`,
  ];
}
