import type { RawBuilder } from "kysely";
import { sql } from "kysely";
import { storedByKey, type Engine } from "@/lib/db/engines";

export function posture(text: RawBuilder<unknown>, engine: Engine): RawBuilder<unknown>[] {
  const key = sql`account ${text} not null, id ${text} not null`;
  const holder = sql`"deviceId" ${text} not null, "deviceKey" ${text} not null,
    "hostName" ${text} not null, "hostKey" ${text} not null,
    type ${text} not null, platform ${text} not null`;
  const holderColumns = sql`"deviceId", "deviceKey", "hostName", "hostKey", type, platform`;
  return [
    sql`create table events (
      ${key},
      "idKey" ${text} not null,
      "eventKey" ${text} not null,
      type ${text} not null,
      timestamp bigint,
      "timeKey" bigint not null,
      outcome ${text} not null,
      action ${text} not null,
      ran ${text} not null,
      "reachedData" ${text} not null,
      "deviceKey" ${text} not null,
      "hostKey" ${text} not null,
      name ${text},
      "nameKey" ${text} not null,
      "pathKey" ${text} not null,
      "searchText" ${text} not null,
      item ${text} not null,
      primary key (account, id)
    )`,
    sql`create index "eventsByTime" on events ("timeKey", account, id)`,
    sql`create index "eventsByType" on events (type, timestamp)`,
    sql`create index "eventsByDevice" on events ("deviceKey", timestamp)`,
    sql`create table "eventTerms" (
      ${key},
      field ${text} not null,
      value ${text} not null,
      label ${text},
      primary key (account, id, field, value),
      foreign key (account, id) references events (account, id) on delete cascade
    ) ${storedByKey(engine)}`,
    sql`create index "eventTermsByValue" on "eventTerms" (field, value, account, id)`,

    sql`create table patches (
      ${key},
      "patchKey" ${text} not null,
      "nameKey" ${text} not null,
      criticality ${text} not null,
      rank integer not null,
      released bigint,
      "releasedKey" bigint not null,
      program ${text},
      "programKey" ${text} not null,
      vendor ${text},
      "vendorKey" ${text} not null,
      restart ${text} not null,
      manual ${text} not null,
      system ${text} not null,
      "searchText" ${text} not null,
      item ${text} not null,
      primary key (account, id)
    )`,
    sql`create index "patchesByRank" on patches (rank, "releasedKey", "nameKey")`,
    sql`create table "patchCves" (
      ${key},
      "patchId" ${text} not null,
      "cveKey" ${text} not null,
      primary key (account, id, "patchId"),
      foreign key (account, "patchId") references patches (account, id) on delete cascade
    )`,
    sql`create index "cvesByPatch" on "patchCves" (account, "patchId")`,
    sql`create table "patchNeeds" (
      account ${text} not null,
      "patchId" ${text} not null,
      ${holder},
      availability ${text} not null,
      primary key (account, "patchId", "deviceId")
    )`,
    sql`create index "needsByDevice" on "patchNeeds" ("deviceKey", account)`,
    sql`create table "unpatchedDevices" (
      ${key},
      ${holder},
      patches integer not null,
      critical integer not null,
      oldest bigint not null,
      "searchText" ${text} not null,
      primary key (account, id)
    )`,
    // Both joins take the entry's key from the catalogue, so that a test on it is made once for each entry.
    sql`create view "missingPatches" as
      select patches.account, "patchId" || '.' || "deviceId" as id, "patchKey" || '.' || "deviceKey" as "idKey",
        patches.id as "patchId", ${holderColumns}, availability, "patchKey", "nameKey", criticality, rank, released,
        "releasedKey", program, "programKey", vendor, "vendorKey", restart, manual, system,
        "searchText", item
      from "patchNeeds" as need
      join patches on patches.account = need.account and patches.id = need."patchId"`,
    sql`create view cves as
      select cve.account, cve.id, "cveKey" as "searchText", max(rank) as rank,
        min(released) as released, min("releasedKey") as "releasedKey", count(*) as patches
      from "patchCves" as cve
      join patches on patches.account = cve.account and patches.id = cve."patchId"
      group by cve.account, cve.id, "cveKey"`,

    sql`create table programs (
      ${key},
      name ${text} not null,
      "nameKey" ${text} not null,
      version ${text},
      "versionKey" ${text} not null,
      "versionOrder" ${text} not null,
      publisher ${text},
      "publisherKey" ${text} not null,
      "isPatch" ${text} not null,
      "searchText" ${text} not null,
      primary key (account, id)
    )`,
    sql`create index "programsByName" on programs ("nameKey", "versionOrder")`,
    // The host is in the key so that a program's copies are sorted without reading their rows.
    sql`create table "programCopies" (
      account ${text} not null,
      "programId" ${text} not null,
      ${holder},
      installed bigint,
      "sizeBytes" bigint,
      primary key (account, "programId", "hostKey", "deviceId")
    )`,
    sql`create index "copiesByDevice" on "programCopies" ("deviceKey", account)`,
    sql`create view installations as
      select programs.account, "programId" || '.' || "deviceId" as id, "programId" || '.' || "deviceKey" as "idKey",
        programs.id as "programId", ${holderColumns}, installed, coalesce(installed, 0) as "installedKey", "sizeBytes",
        name, "nameKey", version, "versionKey", "versionOrder", publisher, "publisherKey", "isPatch",
        "searchText"
      from "programCopies" as copy
      join programs on programs.account = copy.account and programs.id = copy."programId"`,
  ];
}
