import { sql, type RawBuilder } from "kysely";
import { storedByKey, type Engine } from "@/lib/db/engines";

export function clocks(text: RawBuilder<unknown>, engine: Engine): RawBuilder<unknown>[] {
  const copies = [
    sql`acknowledged ${text} not null default 'false'`,
    sql`"acknowledgedAt" bigint`,
    sql`"acknowledgedBy" ${text}`,
    sql`"closedAt" bigint`,
    sql`"closedBy" ${text}`,
    sql`"closedByKey" ${text} not null default ''`,
    sql`"dueAt" bigint not null default 0`,
    sql`"dueKey" bigint not null default 9007199254740991`,
    sql`"dueTarget" ${text}`,
    sql`"dueState" ${text} not null default 'none'`,
  ];
  return [
    sql`create table "incidentClocks" (
      account ${text} not null,
      id ${text} not null,
      "detectedAt" bigint,
      pauses ${text} not null,
      "quietUntil" bigint not null,
      "checkAt" bigint,
      "acknowledgeDueAt" bigint,
      "acknowledgeMissedAt" bigint,
      "acknowledgeSeconds" bigint,
      "acknowledgedAt" bigint,
      "acknowledgedBy" ${text},
      "closeDueAt" bigint,
      "closeMissedAt" bigint,
      "closeSeconds" bigint,
      "closedAt" bigint,
      "closedBy" ${text},
      "closedIn" ${text},
      primary key (account, id)
    ) ${storedByKey(engine)}`,
    sql`create index "clocksToCheck" on "incidentClocks" (account, "checkAt")
      where "checkAt" is not null`,

    ...copies.map((column) => sql`alter table incidents add column ${column}`),
    sql`update incidents set acknowledged = 'true'
      where assignee is not null or ("statusKey" in ('viewed', 'closed') and gone = 0)`,
    sql`create index "incidentsByDue" on incidents ("dueKey", "timeKey", account, id, "statusKey")`,
  ];
}
