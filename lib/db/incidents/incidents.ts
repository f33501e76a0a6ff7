import type { Insertable } from "kysely";
import { upsert } from "@/lib/db/engine/bulk-writes";
import { flagKey, hostColumns, keyOf, rowsByIds, withinScope } from "@/lib/db/engine/columns";
import type { Db, Transaction } from "@/lib/db/engine/database";
import { namedTermsOf, replaceTerms, termsOf } from "@/lib/db/lists/terms";
import type { Tables } from "@/lib/db/tables";
import {
  incidentStatus,
  lowestScore,
  type Incident,
  type MirroredIncident,
} from "@/lib/model/incidents/incident";
import type { RecordKey } from "@/lib/model/lists/list";
import type { AccountScope } from "@/lib/model/people/people";
import { searchText } from "@/lib/model/search/fold";
import { showsAttention } from "./incident-clocks";
import { toIncident } from "./incident-list";
import { listColumnsOf, recordSeen, type Triage } from "./incident-triage";

function toRow(
  incident: MirroredIncident,
  { commentText }: Triage,
): Insertable<Tables["incidents"]> {
  const { id, summary, category, type, rule, user, hosts, remediated } = incident;
  const timestamp = incident.timestamp === null ? null : Date.parse(incident.timestamp);
  const updated = incident.lastUpdateTime === null ? null : Date.parse(incident.lastUpdateTime);
  const status = incidentStatus.safeParse(incident.status).data;
  return {
    account: incident.account,
    id,
    idKey: keyOf(id),
    timestamp,
    timeKey: timestamp ?? updated ?? 0,
    lastUpdateTime: updated,
    updateKey: updated ?? timestamp ?? 0,
    threatScore: incident.threatScore,
    severity: incident.severity,
    rank: incident.threatScore ?? lowestScore[incident.severity],
    status: incident.status,
    statusKey: status ?? "unknown",
    statusRank: status ? incidentStatus.options.indexOf(status) : -1,
    gone: 0,
    acknowledged: showsAttention(incident.status) ? "true" : "false",
    summary,
    summaryKey: keyOf(summary),
    category,
    categoryKey: keyOf(category),
    type,
    typeKey: keyOf(type),
    rule,
    ruleKey: keyOf(rule),
    user,
    userKey: keyOf(user),
    hosts: JSON.stringify(hosts),
    ...hostColumns(hosts[0]),
    remediated: flagKey(remediated),
    occurrences: incident.occurrences,
    occurrencesKey: incident.occurrences ?? 0,
    searchText:
      searchText([id, summary, category, type, rule, user, ...hosts, ...incident.otherText]) +
      commentText,
  };
}

function toTerms(incident: MirroredIncident): Tables["incidentTerms"][] {
  const { hosts, deviceIds, users, hashes, addresses } = incident;
  return [
    ...termsOf(incident, {
      host: hosts,
      device: deviceIds,
      user: users,
      hash: hashes,
      address: addresses,
    }),
    ...namedTermsOf(
      incident,
      [incident.summary, incident.rule ?? "", ...incident.otherText],
      incident,
    ),
  ];
}

export async function saveIncidents(
  trx: Transaction,
  account: string,
  incidents: readonly MirroredIncident[],
  seenAt: number,
): Promise<void> {
  if (incidents.length === 0) return;
  const rows = (await recordSeen(trx, account, incidents, seenAt)).map(([incident, triage]) => ({
    ...toRow(incident, triage),
    ...listColumnsOf(triage),
  }));
  await upsert(trx, "incidents", rows, { insertOnly: ["acknowledged"] });
  const ids = incidents.map(({ id }) => id);
  await replaceTerms(trx, "incidentTerms", { account, ids }, incidents.flatMap(toTerms));
}

/** Takes open incidents off the queue. They stay until retention ends, or the vendor has them again. */
export async function markIncidentsGone(db: Db, account: string, ids: string[]): Promise<void> {
  const statusRank = incidentStatus.options.indexOf("closed");
  await db
    .updateTable("incidents")
    .set({ gone: 1, status: "closed", statusKey: "closed", statusRank })
    .where("account", "=", account)
    .where("id", "in", ids)
    .execute();
}

export async function findIncident(
  db: Db,
  scope: AccountScope,
  { account, id }: RecordKey,
): Promise<Incident | undefined> {
  const row = await db
    .selectFrom("incidents")
    .selectAll()
    .where(withinScope(scope))
    .where("account", "=", account)
    .where("id", "=", id)
    .executeTakeFirst();
  return row && toIncident(row);
}

export async function findIncidents(
  db: Db,
  account: string,
  ids: readonly string[],
): Promise<Incident[]> {
  return (await rowsByIds(db, "incidents", account, ids)).map(toIncident);
}

export async function incidentStates(
  db: Db,
  account: string,
  ids: string[],
): Promise<{ id: string; createdAt: number; settled: boolean }[]> {
  const rows = await db
    .selectFrom("incidents")
    .select(["id", "timeKey", "statusKey"])
    .where("account", "=", account)
    .where("id", "in", ids)
    .execute();
  return rows.map((row) => ({
    id: row.id,
    createdAt: row.timeKey,
    settled: row.statusKey === "closed",
  }));
}
