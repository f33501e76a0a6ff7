import type { RawBuilder } from "kysely";
import { sql } from "kysely";

export function notifications(text: RawBuilder<unknown>): RawBuilder<unknown>[] {
  return [
    sql`create table notices (
      key ${text} primary key,
      at bigint not null unique,
      event ${text} not null,
      account ${text} not null,
      scope ${text} not null,
      "accountNames" ${text} not null,
      "causedBy" ${text},
      title ${text} not null,
      text ${text} not null,
      path ${text} not null
    )`,
    sql`create table "watchedAccounts" (
      account ${text} primary key,
      since bigint not null,
      settled integer not null,
      "stalledSince" bigint,
      "stallAnnounced" integer not null
    )`,
    sql`create table webhooks (
      id ${text} primary key,
      settings ${text} not null,
      "sealedSecrets" ${text} not null,
      progress ${text} not null,
      "lastResult" ${text} not null
    )`,

    // Each of these indexes holds only the few rows that the watcher or the tab's title asks for.
    sql`alter table incidents add column news ${text} not null default 'arrived'`,
    sql`update incidents set news = 'weighed' where severity = 'critical'`,
    sql`create index "incidentsToWeigh" on incidents (account, id)
      where severity = 'critical' and news <> 'weighed'`,
    sql`create index "incidentsOpenCritical" on incidents (account)
      where severity = 'critical' and "statusKey" <> 'closed'`,
    sql`create index "operationsWaiting" on operations ("requestedAt")
      where state = 'awaitingApproval'`,
    sql`create index "devicesByIsolationEnd" on devices ("isolatedUntil")
      where "isolatedBy" is not null`,
    sql`create index "scheduleRunsByDueTime" on "scheduleRuns" ("dueAt")`,

    sql`alter table audit add column "addressKey" ${text} not null default ''`,
    sql`update audit set "addressKey" = lower(address) where address is not null`,
  ];
}
