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
      primary key (account, id)
    ) ${storedByKey(engine)}`,
    sql`insert into "incidentTriage" (account, id, "firstSeenAt", assignee, disposition)
      select account, id, "timeKey", assignee, nullif(disposition, 'none') from incidents`,
  ];
}
