import type { RawBuilder } from "kysely";
import { sql } from "kysely";

export function scans(text: RawBuilder<unknown>): RawBuilder<unknown>[] {
  return [
    sql`alter table "operationTargets" add column "taskId" ${text}`,
    sql`create index "targetsWithTask" on "operationTargets" (account, id) where "taskId" is not null`,
    sql`create table tasks (
      account ${text} not null,
      id ${text} not null,
      "idKey" ${text} not null,
      "nameKey" ${text} not null,
      type ${text} not null,
      state ${text} not null,
      timing ${text} not null,
      "lastRun" bigint not null,
      "searchText" ${text} not null,
      item ${text} not null,
      primary key (account, id)
    )`,
    sql`create table schedules (
      id ${text} primary key,
      owner ${text} not null,
      scope ${text} not null,
      settings ${text} not null,
      "nextAt" bigint
    )`,
    sql`create table "scheduleRuns" (
      "scheduleId" ${text} not null references schedules (id) on delete cascade,
      id ${text} not null,
      "dueAt" bigint not null,
      "by" ${text},
      outcome ${text} not null,
      detail ${text},
      "operationId" ${text} references operations (id),
      primary key ("scheduleId", id)
    )`,
    sql`create index "scheduleRunsByTime" on "scheduleRuns" ("scheduleId", "dueAt")`,
  ];
}
