import type { RawBuilder } from "kysely";
import { sql } from "kysely";

export function foundation(text: RawBuilder<unknown>): RawBuilder<unknown>[] {
  return [
    sql`create table connections (
      id ${text} primary key,
      name ${text} not null,
      url ${text} not null,
      overrides ${text} not null,
      dialect ${text} not null,
      "endpointPath" ${text} not null,
      "accountId" ${text} not null unique,
      provider integer not null,
      trouble ${text},
      "sealedSecrets" ${text} not null,
      "fromEnvironment" integer not null,
      "changedAt" bigint not null
    )`,
    sql`create table accounts (
      id ${text} primary key,
      name ${text} not null,
      "connectionId" ${text} references connections (id) on delete set null,
      enabled integer not null,
      incidents integer not null,
      endpoint integer not null,
      "mfaResourceId" ${text}
    )`,
    sql`create table "callCounts" (
      "keyDigest" ${text} not null,
      day bigint not null,
      calls bigint not null,
      primary key ("keyDigest", day)
    )`,

    sql`create table people (
      id ${text} primary key,
      email ${text} not null unique,
      role ${text} not null,
      scope ${text} not null,
      "passwordHash" ${text},
      "createdAt" bigint not null,
      "disabledAt" bigint
    )`,
    sql`create table credentials (
      digest ${text} primary key,
      kind ${text} not null,
      "personId" ${text} references people (id),
      "createdAt" bigint not null,
      "expiresAt" bigint
    )`,
    sql`create table attempts (
      id ${text} primary key,
      subject ${text} not null,
      address ${text} not null,
      at bigint not null
    )`,
    sql`create index "attemptsBySubject" on attempts (subject, at)`,

    sql`create table audit (
      id ${text} primary key,
      at bigint not null,
      account ${text} not null,
      actor ${text} not null,
      "actorKey" ${text} not null,
      via ${text} not null,
      address ${text},
      event ${text} not null,
      "eventKey" ${text} not null,
      target ${text},
      "targetKey" ${text} not null,
      outcome ${text} not null,
      details ${text} not null,
      "searchText" ${text} not null
    )`,
    sql`create index "auditByTime" on audit (at, account, id)`,

    sql`create table jobs (
      kind ${text} not null,
      subject ${text} not null,
      "dueAt" bigint,
      claim ${text},
      "claimedUntil" bigint,
      primary key (kind, subject)
    )`,
    sql`create index "jobsByClaim" on jobs (claim) where claim is not null`,
  ];
}
