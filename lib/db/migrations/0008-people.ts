import { sql, type RawBuilder } from "kysely";

export function people(text: RawBuilder<unknown>): RawBuilder<unknown>[] {
  return [
    sql`alter table people add column "joinedAt" bigint`,
    sql`update people set "joinedAt" = "createdAt"`,
    sql`alter table people add column "lastSignInAt" bigint`,
    sql`alter table people add column "lastSsoAt" bigint`,
    sql`alter table people add column theme ${text} not null default 'system'`,
    sql`alter table people add column "timeZone" ${text} not null default 'local'`,

    sql`alter table credentials add column id ${text} not null default ''`,
    sql`update credentials set id = substr(digest, 1, 16)`,
    sql`alter table credentials add column name ${text}`,
    sql`alter table credentials add column method ${text}`,
    sql`update credentials set method = 'password' where kind = 'session'`,
    sql`alter table credentials add column "codeDigest" ${text}`,
    sql`alter table credentials add column "transactionId" ${text}`,
    sql`create index "credentialsByPerson" on credentials ("personId", kind)`,

    sql`create table security (id integer primary key, settings ${text} not null)`,
    sql`create table "pendingChanges" (
      id ${text} primary key,
      change ${text} not null,
      "linkDigest" ${text},
      "requestedBy" ${text} not null,
      "requestedAt" bigint not null
    )`,
  ];
}
