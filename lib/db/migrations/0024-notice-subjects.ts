import { sql, type RawBuilder } from "kysely";

/** A stored notice's subject is read from its key, so that one still in the queue is sent with it. */
export function noticeSubjects(text: RawBuilder<unknown>): RawBuilder<unknown>[] {
  const describe = (prefix: string, type: string, id: RawBuilder<unknown>): RawBuilder<unknown> =>
    sql`update notices set "subjectType" = ${type}, "subjectId" = ${id}
      where key like ${`${prefix}:%`}`;
  const keyWithoutTime = sql`rtrim(rtrim(key, '0123456789'), ':')`;
  return [
    sql`alter table notices add column "subjectType" ${text} not null default 'account'`,
    sql`alter table notices add column "subjectId" ${text} not null default ''`,
    sql`update notices set "subjectId" = account`,
    describe("incident", "incident", sql`substr(key, length('incident:' || account) + 2)`),
    describe("request", "operation", sql`substr(key, length('request') + 2)`),
    describe("change", "peopleChange", sql`substr(key, length('change') + 2)`),
    describe(
      "isolation",
      "device",
      sql`substr(${keyWithoutTime}, length('isolation:' || account) + 2)`,
    ),
    describe("run", "schedule", sql`substr(path, length('/tasks/schedules') + 2)`),

    sql`alter table webhooks add column "lastLoss" ${text} not null default 'null'`,
    sql`create table "queuedMail" (
      id ${text} primary key,
      "webhookId" ${text} not null references webhooks (id) on delete cascade,
      account ${text} not null,
      position bigint not null,
      notices ${text} not null,
      settled ${text} not null,
      attempts integer not null,
      "dueAt" bigint not null,
      blocking integer not null
    )`,
    sql`create index "queuedMailInOrder"
      on "queuedMail" ("webhookId", blocking desc, "dueAt", position)`,
  ];
}
