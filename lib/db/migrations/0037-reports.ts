import { sql, type RawBuilder } from "kysely";

export function reports(text: RawBuilder<unknown>): RawBuilder<unknown>[] {
  return [
    sql`create table reports (
      id ${text} primary key,
      account ${text} not null,
      "nameKey" ${text} not null,
      month ${text} not null,
      "startsAt" bigint not null,
      "endsAt" bigint not null,
      "timeZone" ${text} not null,
      batch ${text} not null,
      "batchSize" bigint not null,
      "requestedBy" ${text} not null,
      "requestedAt" bigint not null,
      status ${text} not null,
      state ${text} not null,
      failure ${text},
      "madeAt" bigint,
      "inFirstSync" integer not null,
      "incidentCount" bigint not null,
      "caseCount" bigint not null,
      "missingCharacters" ${text} not null,
      delivery ${text} not null,
      mail ${text},
      "mailId" ${text},
      attempts bigint not null,
      "dueAt" bigint not null,
      "sentAt" bigint,
      "searchText" ${text} not null
    )`,
    sql`create index "reportsByPeriod" on reports (account, "startsAt", "endsAt")`,
    sql`create index "reportsByTime" on reports ("requestedAt", account, id)`,
    sql`create index "reportsByStatus" on reports (status)`,
    sql`create index "reportsByBatch" on reports (batch)`,
    sql`create table "reportContents" (
      id ${text} primary key references reports (id) on delete cascade,
      figures ${text} not null,
      branding ${text} not null
    )`,
  ];
}
