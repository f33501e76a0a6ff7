import { sql, type RawBuilder } from "kysely";

export function rules(text: RawBuilder<unknown>): RawBuilder<unknown>[] {
  return [
    sql`create table rules (
      id ${text} primary key,
      account ${text} not null,
      settings ${text} not null,
      owner ${text} not null,
      revision bigint not null,
      since bigint not null,
      "createdAt" bigint not null,
      "changedAt" bigint not null,
      "deletedAt" bigint,
      failure ${text},
      "failedAt" bigint,
      warned ${text},
      mailed ${text},
      "nameKey" ${text} not null,
      mode ${text} not null,
      action ${text} not null,
      "endKey" bigint not null,
      "searchText" ${text} not null
    )`,
    sql`create table "ruleAccounts" (
      id ${text} not null references rules (id) on delete cascade,
      account ${text} not null,
      primary key (id, account)
    )`,
    sql`create table "ruleHits" (
      account ${text} not null,
      id ${text} not null,
      "ruleId" ${text} not null references rules (id) on delete cascade,
      "idKey" ${text} not null,
      at bigint not null,
      summary ${text} not null,
      severity ${text} not null,
      host ${text},
      action ${text} not null,
      decided ${text} not null,
      guard ${text},
      reason ${text} not null,
      "operationId" ${text},
      position bigint,
      "wouldIsolate" ${text},
      reopened integer not null,
      "searchText" ${text} not null,
      primary key (account, id, "ruleId")
    )`,
    sql`create index "ruleHitsByTime" on "ruleHits" ("ruleId", at)`,
    sql`create table automation (id integer primary key, settings ${text} not null, since bigint not null)`,
    sql`create table "deviceReleases" (
      account ${text} not null,
      id ${text} not null,
      at bigint not null,
      primary key (account, id)
    )`,

    sql`alter table operations add column "ruleId" ${text}`,
    sql`alter table operations add column revision bigint not null default 0`,
    sql`create index "operationsOfRules" on operations (kind, "requestedAt") where "ruleId" is not null`,
    sql`create index "activityReopenings" on activity (account, "subjectId")
      where kind = 'incident.reopened'`,
    sql`alter table notices add column addressee ${text}`,
  ];
}
