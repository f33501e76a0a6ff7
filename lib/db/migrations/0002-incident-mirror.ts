import type { RawBuilder } from "kysely";
import { sql } from "kysely";
import { storedByKey, type Engine } from "@/lib/db/engines";

export function incidentMirror(text: RawBuilder<unknown>, engine: Engine): RawBuilder<unknown>[] {
  return [
    sql`create table "syncStates" (
      account ${text} not null,
      resource ${text} not null,
      part ${text} not null,
      "succeededAt" bigint,
      "wantedAt" bigint,
      "everyMs" bigint,
      trouble ${text},
      memory ${text} not null,
      primary key (account, resource, part)
    )`,
    sql`create table revisions (
      account ${text} not null,
      list ${text} not null,
      revision bigint not null,
      primary key (account, list)
    )`,
    sql`create table "mirrorRecords" (
      account ${text} not null,
      resource ${text} not null,
      id ${text} not null,
      "readAt" bigint not null,
      "detailReadAt" bigint,
      "detailCurrent" integer not null,
      "missedPasses" integer not null,
      raw ${text} not null,
      primary key (account, resource, id)
    )`,

    sql`create table incidents (
      account ${text} not null,
      id ${text} not null,
      "idKey" ${text} not null,
      timestamp bigint,
      "timeKey" bigint not null,
      "lastUpdateTime" bigint,
      "updateKey" bigint not null,
      "threatScore" bigint,
      severity ${text} not null,
      rank bigint not null,
      status ${text} not null,
      "statusKey" ${text} not null,
      "statusRank" bigint not null,
      summary ${text} not null,
      "summaryKey" ${text} not null,
      category ${text},
      "categoryKey" ${text} not null,
      type ${text},
      "typeKey" ${text} not null,
      rule ${text},
      "ruleKey" ${text} not null,
      "user" ${text},
      "userKey" ${text} not null,
      hosts ${text} not null,
      "hostKey" ${text} not null,
      remediated ${text} not null,
      occurrences bigint,
      "occurrencesKey" bigint not null,
      assignee ${text},
      "assigneeKey" ${text} not null default '',
      "searchText" ${text} not null,
      primary key (account, id)
    )`,
    // With their last columns, the open queue's count and its histogram never touch the table.
    sql`create index "incidentsByRank" on incidents (rank, "timeKey", account, id, "statusKey")`,
    sql`create index "incidentsByTime" on incidents
      ("timeKey", account, id, "statusKey", timestamp, severity)`,
    sql`create table "incidentTerms" (
      account ${text} not null,
      id ${text} not null,
      field ${text} not null,
      value ${text} not null,
      label ${text},
      primary key (account, id, field, value),
      foreign key (account, id) references incidents (account, id) on delete cascade
    ) ${storedByKey(engine)}`,
    sql`create index "incidentTermsByValue" on "incidentTerms" (field, value, account, id)`,
  ];
}
