import type { RawBuilder } from "kysely";
import { sql } from "kysely";
import { storedByKey, type Engine } from "@/lib/db/engines";

export function devices(text: RawBuilder<unknown>, engine: Engine): RawBuilder<unknown>[] {
  return [
    sql`create table devices (
      account ${text} not null,
      id ${text} not null,
      "idKey" ${text} not null,
      "hostKey" ${text} not null,
      type ${text} not null,
      platform ${text} not null,
      "addressKey" ${text} not null,
      "addressOrder" ${text} not null,
      "group" ${text},
      "groupKey" ${text} not null,
      "configurationId" ${text},
      configuration ${text},
      "configurationKey" ${text} not null,
      isolation ${text} not null,
      encryption ${text} not null,
      licence ${text} not null,
      protection ${text} not null,
      engine ${text} not null,
      knowledge ${text} not null,
      risk ${text} not null,
      "riskRank" integer not null,
      attention ${text} not null,
      restart ${text} not null,
      "lastSeen" bigint not null,
      "isolatedUntil" bigint not null,
      "isolatedBy" ${text},
      "searchText" ${text} not null,
      item ${text} not null,
      primary key (account, id)
    )`,
    sql`create index "devicesByHost" on devices ("hostKey", account, id)`,
    sql`create index "devicesByAddress" on devices ("addressKey")`,
    sql`create index "devicesById" on devices ("idKey")`,
    sql`create index "devicesByIsolation" on devices ("isolatedBy") where "isolatedBy" is not null`,
    sql`create table "deviceTerms" (
      account ${text} not null,
      id ${text} not null,
      field ${text} not null,
      value ${text} not null,
      label ${text},
      primary key (account, id, field, value),
      foreign key (account, id) references devices (account, id) on delete cascade
    ) ${storedByKey(engine)}`,
    sql`create index "deviceTermsByValue" on "deviceTerms" (field, value, account, id)`,
    sql`create table "deviceParts" (
      account ${text} not null,
      id ${text} not null,
      item ${text} not null,
      primary key (account, id)
    )`,
    sql`create table "unmanagedDevices" (
      account ${text} not null,
      id ${text} not null,
      "idKey" ${text} not null,
      "hostKey" ${text} not null,
      status ${text} not null,
      visible ${text} not null,
      "discoveredBy" ${text},
      "discovererKey" ${text} not null,
      "lastSeen" bigint not null,
      "searchText" ${text} not null,
      item ${text} not null,
      primary key (account, id)
    )`,
  ];
}
