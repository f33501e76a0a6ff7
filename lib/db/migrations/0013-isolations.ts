import { sql, type RawBuilder } from "kysely";
import { z } from "zod";
import type { Db } from "@/lib/db/engine/database";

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

const ENDED = "The isolation reached its end.";

interface Wide {
  requestedBy: string;
  reason: string;
  account: string;
  deviceId: string;
}

/** Each device of an isolation that spanned accounts. */
const wideIsolations = sql`(
  select operations."requestedBy", operations.reason, target.account, target.id as "deviceId"
  from operations join "operationTargets" as target on target."operationId" = operations.id
  where operations.account = '' and target.subject = 'isolation:' || target.id
    and operations.kind in ('isolate', 'contain'))`;

/** A release at the end lies in one account, and quoted a reason that may speak of others. */
async function redactReleases(db: Db): Promise<void> {
  const { rows } = await sql<{ id: string; searchText: string }>`
    select distinct ending.id, ending."searchText"
    from operations as ending
    join "operationTargets" as released on released."operationId" = ending.id
    join ${wideIsolations} as wide
      on wide.account = released.account and wide."deviceId" = released.id
    where ending.kind = 'release'
      and ending.reason = cast(${`${ENDED} It was for: `} as text) || wide.reason`.execute(db);
  for (const { id, searchText } of rows) {
    const searched = searchText.replace(/^(the isolation reached its end\.) it was for:.*$/m, "$1");
    await sql`update operations set reason = ${ENDED}, "searchText" = ${searched}
      where id = ${id}`.execute(db);
    await sql`update notices
      set text = 'Requested by ' || (select "requestedBy" from operations where id = ${id})
        || ${`. Reason: ${ENDED}`}
      where event = 'requestWaiting' and path = ${`/operations/${id}`}`.execute(db);
  }
}

/** So did the notice that an isolation is due, whose text may have been cut short. */
async function redactNotices(db: Db): Promise<void> {
  const { rows: notices } = await sql<{ key: string; text: string }>`
    select key, text from notices where event = 'isolationDue'`.execute(db);
  if (notices.length === 0) return;
  // The key is `isolation:ACCOUNT:DEVICE:END`.
  const byDevice = new Map<string, Wide[]>();
  for (const wide of (await sql<Wide>`select * from ${wideIsolations} as wide`.execute(db)).rows) {
    const device = `isolation:${wide.account}:${wide.deviceId}`;
    byDevice.set(device, [...(byDevice.get(device) ?? []), wide]);
  }
  for (const { key, text } of notices) {
    for (const { requestedBy, reason } of byDevice.get(key.replace(/:\d+$/, "")) ?? []) {
      const author = `Isolated by ${requestedBy}.`;
      const at = text.indexOf(`${author} Reason: `);
      if (at < 0 || !`${author} Reason: ${reason}`.startsWith(text.slice(at).replace(/…$/, "")))
        continue;
      await sql`update notices set text = ${text.slice(0, at) + author}
        where key = ${key}`.execute(db);
    }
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
    { execute: redactReleases },
    { execute: redactNotices },
    sql`drop index "devicesByIsolation"`,
    sql`drop index "devicesByIsolationEnd"`,
    sql`alter table devices drop column "isolatedBy"`,
    sql`alter table devices drop column "isolatedUntil"`,
  ];
}
