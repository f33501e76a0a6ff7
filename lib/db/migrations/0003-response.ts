import type { RawBuilder } from "kysely";
import { sql } from "kysely";

export function response(text: RawBuilder<unknown>): RawBuilder<unknown>[] {
  return [
    sql`alter table incidents add column disposition ${text} not null default 'none'`,

    sql`create table actions (
      account ${text} not null,
      id ${text} not null,
      "idKey" ${text} not null,
      "timeKey" bigint not null,
      "incidentId" ${text},
      "incidentKey" ${text} not null,
      command ${text} not null,
      "commandKey" ${text} not null,
      "statusKey" ${text} not null,
      origin ${text} not null,
      "addressKey" ${text} not null,
      "searchText" ${text} not null,
      item ${text} not null,
      primary key (account, id)
    )`,
    sql`create index "actionsByTime" on actions ("timeKey", account, id, origin)`,
    sql`create index "actionsByIncident" on actions (account, "incidentId")`,
    sql`create index "actionsByAddress" on actions (account, "addressKey", "timeKey")`,
    sql`create table "blockedAddresses" (
      account ${text} not null,
      id ${text} not null,
      "timeKey" bigint not null,
      state ${text} not null,
      origin ${text} not null,
      "searchText" ${text} not null,
      item ${text} not null,
      primary key (account, id)
    )`,

    sql`create table operations (
      id ${text} primary key,
      account ${text} not null,
      accounts ${text} not null,
      kind ${text} not null,
      options ${text} not null,
      title ${text} not null,
      state ${text} not null,
      reason ${text} not null,
      "requestedBy" ${text} not null,
      "requestedByKey" ${text} not null,
      "requestedAt" bigint not null,
      "idempotencyKey" ${text},
      "requestDigest" ${text},
      "approvalReason" ${text},
      "approvedBy" ${text},
      "startedAt" bigint,
      "endedBy" ${text},
      "endedAt" bigint,
      note ${text},
      "retryOf" ${text},
      "retriedAs" ${text},
      "searchText" ${text} not null,
      unique ("requestedBy", "idempotencyKey")
    )`,
    sql`create index "operationsByTime" on operations ("requestedAt", account, id, state)`,
    sql`create table "operationTerms" (
      account ${text} not null,
      id ${text} not null references operations (id),
      field ${text} not null,
      value ${text} not null,
      label ${text},
      primary key (id, field, value)
    )`,
    sql`create index "operationTermsByValue" on "operationTerms" (field, value)`,
    sql`create table "operationTargets" (
      "operationId" ${text} not null references operations (id),
      position bigint not null,
      account ${text} not null,
      id ${text} not null,
      label ${text} not null,
      subject ${text},
      outcome ${text} not null,
      detail ${text},
      "actionId" ${text},
      "sentAt" bigint,
      primary key ("operationId", position)
    )`,
    sql`create index "targetsByOutcome" on "operationTargets" ("operationId", outcome, account, position)`,
    sql`create index "targetsBySubject" on "operationTargets" (account, subject)`,
    sql`create index "targetsByAction" on "operationTargets" ("actionId", account)`,

    sql`create table views (
      id ${text} primary key,
      list ${text} not null,
      name ${text} not null,
      owner ${text} not null,
      shared integer not null,
      scope ${text} not null,
      settings ${text} not null,
      unique (owner, list, name)
    )`,
  ];
}
