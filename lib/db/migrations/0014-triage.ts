import { sql, type RawBuilder } from "kysely";
import { storedByKey, type Engine } from "@/lib/db/engines";

export function triage(text: RawBuilder<unknown>, engine: Engine): RawBuilder<unknown>[] {
  return [
    sql`create table "incidentTriage" (
      account ${text} not null,
      id ${text} not null,
      "firstSeenAt" bigint not null,
      assignee ${text},
      disposition ${text},
      "changedAt" bigint,
      "changedBy" ${text},
      status ${text} not null,
      "awaitedStatus" ${text},
      "statusRevision" bigint not null default 0,
      "statusBy" ${text},
      "statusDecision" ${text},
      "assigneeRevision" bigint not null default 0,
      "assigneeBy" ${text},
      primary key (account, id)
    ) ${storedByKey(engine)}`,
    sql`insert into "incidentTriage" (account, id, "firstSeenAt", status, assignee, disposition)
      select account, id, "timeKey", status, assignee, nullif(disposition, 'none') from incidents`,
    sql`alter table incidents add column revision bigint not null default 0`,

    sql`create table "incidentWrites" (
      holder ${text} primary key,
      account ${text} not null,
      id ${text} not null,
      position bigint not null,
      "renewedAt" bigint not null
    )`,
    sql`create table "incidentRequests" (
      "requestedBy" ${text} not null,
      "idempotencyKey" ${text} not null,
      digest ${text} not null,
      "requestedAt" bigint not null,
      revision bigint not null,
      state ${text} not null,
      "alikeBefore" bigint not null,
      primary key ("requestedBy", "idempotencyKey")
    )`,
  ];
}
