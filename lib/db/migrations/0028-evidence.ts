import { sql, type RawBuilder } from "kysely";
import { storedByKey, type Engine } from "@/lib/db/engines";

export function evidence(text: RawBuilder<unknown>, engine: Engine): RawBuilder<unknown>[] {
  return [
    sql`create table clues (
      account ${text} not null,
      id ${text} not null,
      key ${text} not null,
      at bigint not null,
      role ${text},
      detail ${text},
      primary key (account, id, key),
      foreign key (account, id) references incidents (account, id) on delete cascade
    ) ${storedByKey(engine)}`,
    sql`create index "cluesByTime" on clues (key, account, at, id)`,
    sql`create index "cluesByRole" on clues (key, account, role, at, id) where role is not null`,
    sql`create table "deviceUsers" (
      account ${text} not null,
      device ${text} not null,
      day bigint not null,
      name ${text} not null,
      primary key (account, device, day, name)
    ) ${storedByKey(engine)}`,
    sql`create table "ungroupedIncidents" (
      account ${text} not null,
      id ${text} not null,
      at bigint not null,
      backfill integer not null,
      primary key (account, id),
      foreign key (account, id) references incidents (account, id) on delete cascade
    ) ${storedByKey(engine)}`,
    sql`create index "ungroupedInOrder" on "ungroupedIncidents" (account, at, id)`,
    sql`create index "devicesByDomain" on devices (account, "domainKey")`,
    sql`create index "casesContinued" on cases (account, continues) where continues is not null`,
  ];
}
