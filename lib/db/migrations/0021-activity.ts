import { randomUUID } from "node:crypto";
import { sql, type RawBuilder } from "kysely";
import type { Engine } from "@/lib/db/engines";

export function activity(
  text: RawBuilder<unknown>,
  engine: Engine,
  now: number,
): RawBuilder<unknown>[] {
  const isPostgres = engine === "postgres";
  const facts = sql`${sql.raw(isPostgres ? "json_build_object" : "json_object")}(
    'status', status, 'severity', severity, 'threatScore', "threatScore", 'assignee', assignee,
    'disposition', nullif(disposition, 'none'), 'summary', summary
  )`;
  return [
    // Only an `integer` key is SQLite's own row id, which needs no index.
    sql`create table activity (
      position ${sql.raw(isPostgres ? "bigint" : "integer")} primary key,
      time bigint not null,
      account ${text} not null,
      kind ${text} not null,
      "subjectType" ${text} not null,
      "subjectId" ${text} not null,
      author ${text} not null,
      backfill integer not null,
      facts ${text} not null
    )`,
    sql`insert into activity
      select row_number() over (order by "timeKey", account, id), ${sql.lit(now)}, account,
        'incident.created', 'incident', id, '{"kind":"vendor"}', 1, cast(${facts} as text)
      from incidents`,
    sql`create index "activityByAccount" on activity (account, backfill, position)`,
    sql`create index "activityBySubject" on activity (account, "subjectId")`,

    sql`create table "activityLog" (
      epoch ${text} primary key,
      head bigint not null,
      "trimmedThrough" bigint not null,
      "restoredThrough" bigint not null
    )`,
    sql`insert into "activityLog" select ${sql.lit(randomUUID())}, count(*), 0, 0 from activity`,

    sql`create table "backfillBoundaries" (account ${text} primary key, since bigint not null)`,
    sql`insert into "backfillBoundaries" select id, coalesce(since, ${sql.lit(now)})
      from accounts left join "watchedAccounts" on account = id`,

    sql`create table "activityCursors" (
      consumer ${text} not null,
      account ${text} not null,
      backfill integer not null,
      position bigint not null,
      failures integer not null,
      "failedAt" bigint,
      primary key (consumer, account, backfill)
    )`,
    sql`create table "setAsideEntries" (
      consumer ${text} not null,
      position bigint not null,
      account ${text} not null,
      "setAsideAt" bigint not null,
      primary key (consumer, position)
    )`,

    sql`alter table "incidentTriage" add column "sentChange" ${text}`,
    sql`drop index "incidentsToWeigh"`,
    sql`alter table incidents drop column news`,
    sql`alter table "watchedAccounts" drop column settled`,
  ];
}
