import { sql } from "kysely";
import { holderSql, toHolder } from "@/lib/db/devices/holders";
import { fromJson } from "@/lib/db/engine/columns";
import { listSource, type Predicate } from "@/lib/db/lists/source";
import { wordsInJoined } from "@/lib/db/lists/words";
import { exploitationOf } from "@/lib/model/exploited/exploited";
import { criticalityLabels, criticalityRank, patchFacts } from "@/lib/model/patches/patch";
import {
  cveList,
  missingPatchList,
  patchSummaryList,
  unpatchedDeviceList,
} from "@/lib/model/patches/patch-lists";
import { toIso } from "@/lib/model/time/time";
import { acceptedAmong, acceptedField } from "./accepted-risks";
import { exploitationSql, listedAmong, markDevices, markPatches } from "@/lib/db/exploited/flaws";
import { patchManagementOf, UNDATED } from "./patches";

const patchesWhere = (test: Predicate): Predicate =>
  sql`select account, id from patches where ${test}`;
const fixesWhere = (test: Predicate): Predicate =>
  sql`select account, "patchId" from "patchCves" where ${test}`;
const lacking = (patches: Predicate): Predicate => sql`(account, id) in (
  select account, "deviceId" from "patchNeeds" where (account, "patchId") in (${patches}))`;

const released = { after: { column: "released" }, before: { column: "released" } } as const;
const patchSql = {
  criticality: { column: "criticality" },
  program: { column: "programKey", label: "program" },
  vendor: { column: "vendorKey", label: "vendor" },
  restart: { column: "restart" },
  manual: { column: "manual" },
  system: { column: "system" },
  patch: { column: "patchKey" },
  ...released,
} as const;

const rank = ["rank", "number"] as const;
const date = ["releasedKey", "number"] as const;
const name = ["nameKey", "string"] as const;
const host = ["hostOrder", "string"] as const;
const account = ["account", "string"] as const;
const devices = ["devices", "number"] as const;

export const missingPatchSource = listSource({
  list: missingPatchList,
  table: "missingPatches",
  indexedSorts: ["criticality"],
  follows: missingPatchList.name,
  words: wordsInJoined("patches", "patchId"),
  fields: {
    ...patchSql,
    ...holderSql,
    cve: { related: "cveKey", where: (test) => sql`(account, "patchId") in (${fixesWhere(test)})` },
    ...exploitationSql((test) => sql`(account, "patchId") in (${fixesWhere(test)})`),
    availability: { column: "availability" },
    id: { column: "idKey" },
  },
  prepared: { accepted: acceptedField("patch", "patchId") },
  sorts: {
    criticality: [rank, date, name],
    released: [date, name],
    name: [name, host],
    hostName: [host, name],
    account: [account, host],
  },
  async toItems(rows, db, now) {
    const isAccepted = await acceptedAmong(db, "patch", rows, now);
    const managementOf = await patchManagementOf(db, rows);
    const items = rows.map((row) => ({
      id: row.id,
      ...toHolder(row),
      ...fromJson(patchFacts, row.item),
      availability: row.availability,
      patchManagement: managementOf(row),
      accepted: isAccepted(row.account, row.patchId),
    }));
    return markPatches(db, items);
  },
});

export const patchSummarySource = listSource({
  list: patchSummaryList,
  table: "patches",
  indexedSorts: [],
  derived: () => ({
    devices: sql<number>`(select count(*) from "patchNeeds" as need
      where need.account = patches.account and need."patchId" = patches.id)`,
  }),
  fields: {
    ...patchSql,
    cve: { related: "cveKey", where: (test) => sql`(account, id) in (${fixesWhere(test)})` },
    ...exploitationSql((test) => sql`(account, id) in (${fixesWhere(test)})`),
    devices: { column: "devices" },
    id: patchSql.patch,
  },
  prepared: { accepted: acceptedField("patch", "id") },
  sorts: {
    criticality: [rank, devices],
    devices: [devices, rank],
    released: [date],
    name: [name],
    program: [["programKey", "string"], name],
    account: [account, name],
  },
  async toItems(rows, db, now) {
    const isAccepted = await acceptedAmong(db, "patch", rows, now);
    const items = rows.map(({ account, id, devices, item }) => ({
      account,
      id,
      ...fromJson(patchFacts, item),
      devices,
      accepted: isAccepted(account, id),
    }));
    return markPatches(db, items);
  },
});

export const unpatchedDeviceSource = listSource({
  list: unpatchedDeviceList,
  table: "unpatchedDevices",
  indexedSorts: [],
  words: (has) => lacking(patchesWhere(has("searchText"))),
  fields: {
    ...holderSql,
    cve: { related: "cveKey", where: (test) => lacking(fixesWhere(test)) },
    patch: { related: "patchKey", where: (test) => lacking(patchesWhere(test)) },
    ...exploitationSql((test) => lacking(fixesWhere(test))),
    patches: { column: "patches" },
    critical: { column: "critical" },
    management: { column: "patchManagement" },
    id: holderSql.device,
  },
  sorts: {
    critical: [
      ["critical", "number"],
      ["patches", "number"],
    ],
    patches: [["patches", "number"]],
    oldest: [["oldest", "number"]],
    hostName: [host],
    account: [account, host],
  },
  toItems: (rows, db) =>
    markDevices(
      db,
      rows.map(({ id, patches, critical, oldest, patchManagement, ...row }) => ({
        id,
        ...toHolder(row),
        patches,
        critical,
        patchManagement,
        oldest: oldest === UNDATED ? null : toIso(oldest),
      })),
    ),
});

const criticalityCases = Object.keys(criticalityLabels).map(
  (word) => sql`when ${sql.lit(criticalityRank(word))} then ${sql.lit(word)}`,
);
export const criticalityOfRank = sql<string>`case rank ${sql.join(criticalityCases, sql` `)} else 'unknown' end`;

export const cveSource = listSource({
  list: cveList,
  table: "cves",
  indexedSorts: [],
  derived: () => ({
    criticality: criticalityOfRank,
    // Given a join, SQLite reads all of an account's needs for each CVE.
    devices: sql<number>`(select count(distinct "deviceId") from "patchNeeds" as need
      where need.account = cves.account and need."patchId" in (
        select "patchId" from "patchCves" as fix where fix.account = cves.account and fix.id = cves.id))`,
  }),
  fields: {
    criticality: { column: "criticality" },
    cve: { column: "searchText" },
    ...exploitationSql(
      (test) => sql`(account, id) in (select account, id from "patchCves" where ${test})`,
    ),
    devices: { column: "devices" },
    ...released,
    id: { column: "searchText" },
  },
  prepared: { accepted: acceptedField("cve", "searchText") },
  sorts: {
    criticality: [rank, devices],
    devices: [devices, rank],
    released: [date],
    id: [["searchText", "string"]],
    account: [account],
  },
  async toItems(rows, db, now) {
    const isAccepted = await acceptedAmong(db, "cve", rows, now);
    const listedOf = await listedAmong(
      db,
      rows.map(({ id }) => id),
    );
    return rows.map(({ account, id, criticality, released, patches, devices }) => ({
      account,
      id,
      criticality,
      released: toIso(released),
      patches,
      devices,
      ...exploitationOf(listedOf([id])),
      accepted: isAccepted(account, id),
    }));
  },
});
