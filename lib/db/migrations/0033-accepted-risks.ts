import { sql, type RawBuilder } from "kysely";

export function acceptedRisks(text: RawBuilder<unknown>): RawBuilder<unknown>[] {
  return [
    sql`create table "acceptedRisks" (
      account ${text} not null,
      id ${text} not null,
      kind ${text} not null,
      value ${text} not null,
      "valueKey" ${text} not null,
      name ${text} not null,
      reason ${text} not null,
      "acceptedBy" ${text} not null,
      "acceptedAt" bigint not null,
      until bigint not null,
      "searchText" ${text} not null,
      primary key (account, id)
    )`,
    sql`create index "acceptedByEnd" on "acceptedRisks" (until)`,
  ];
}
