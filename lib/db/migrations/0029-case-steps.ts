import { sql, type RawBuilder } from "kysely";

export function caseSteps(text: RawBuilder<unknown>): RawBuilder<unknown>[] {
  return [
    sql`create table "caseTicks" (
      account ${text} not null,
      "caseId" ${text} not null,
      step ${text} not null,
      subjects ${text} not null,
      "tickedAt" bigint not null,
      "tickedBy" ${text} not null,
      primary key (account, "caseId", step),
      foreign key (account, "caseId") references cases (account, id) on delete cascade
    )`,
    sql`alter table "operationTargets" add column "scanDetections" bigint`,
  ];
}
