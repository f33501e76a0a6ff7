import { sql, type RawBuilder } from "kysely";

export function cases(text: RawBuilder<unknown>): RawBuilder<unknown>[] {
  return [
    sql`create table counters (name ${text} primary key, value bigint not null)`,
    sql`create table cases (
      account ${text} not null,
      id ${text} not null,
      number bigint not null,
      revision bigint not null,
      status ${text} not null,
      disposition ${text} not null default 'none',
      "chosenTitle" ${text},
      assignee ${text},
      "assigneeKey" ${text} not null default '',
      ticket ${text},
      "ticketKey" ${text} not null default '',
      "openedAt" bigint not null,
      "acknowledgedAt" bigint,
      "acknowledgedBy" ${text},
      "acknowledgedSeverity" ${text},
      "closedAt" bigint,
      "closedBy" ${text},
      "closeOperation" ${text},
      continues ${text},
      follows ${text},
      "announcedSeverity" ${text},
      "announcedTicket" ${text},
      title ${text} not null default '',
      "titleKey" ${text} not null default '',
      severity ${text} not null default 'unknown',
      "threatScore" bigint,
      rank bigint not null default 0,
      "incidentCount" bigint not null default 0,
      "openIncidentCount" bigint not null default 0,
      "deviceCount" bigint not null default 0,
      "firstAt" bigint not null default 0,
      "lastAt" bigint not null default 0,
      "dueAt" bigint not null default 0,
      "dueKey" bigint not null default 9007199254740991,
      "dueTarget" ${text},
      "dueState" ${text} not null default 'none',
      "searchText" ${text} not null default '',
      primary key (account, id)
    )`,
    sql`create index "casesByRank" on cases (rank, "lastAt", account, id, status)`,
    sql`create table "caseIncidents" (
      account ${text} not null,
      id ${text} not null,
      "caseId" ${text} not null,
      reasons ${text} not null,
      "addedAt" bigint not null,
      "addedBy" ${text},
      quiet integer not null,
      primary key (account, id),
      foreign key (account, "caseId") references cases (account, id) on delete cascade
    )`,
    sql`create index "caseIncidentsByCase" on "caseIncidents" (account, "caseId", id)`,
    sql`create table "caseRemovals" (
      account ${text} not null,
      id ${text} not null,
      "caseId" ${text} not null,
      primary key (account, id, "caseId"),
      foreign key (account, "caseId") references cases (account, id) on delete cascade
    )`,
    sql`create index "caseRemovalsByCase" on "caseRemovals" (account, "caseId")`,
    sql`create table "mergedCases" (
      account ${text} not null,
      id ${text} not null,
      "caseId" ${text} not null,
      primary key (account, id),
      foreign key (account, "caseId") references cases (account, id) on delete cascade
    )`,
    sql`create index "mergedCasesByCase" on "mergedCases" (account, "caseId")`,

    sql`alter table incidents add column "caseId" ${text} not null default ''`,
    // With its last columns, a case's clock and its count of open incidents never touch the table.
    sql`create index "incidentsByCase" on incidents ("caseId", account, "dueKey", "statusKey")`,

    sql`alter table notices add column ticket ${text}`,
    sql`alter table notices add column "inCase" integer not null default 0`,
  ];
}
