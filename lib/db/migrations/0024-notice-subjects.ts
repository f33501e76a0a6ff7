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
  ];
}
