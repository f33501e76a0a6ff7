import { sql, type Selectable } from "kysely";
import { z } from "zod";
import { isProtectedDevice } from "@/lib/db/accounts/protected-devices";
import { deviceIdsByName } from "@/lib/db/devices/device-names";
import { fromJson, keyOf, readInBatches } from "@/lib/db/engine/columns";
import type { Db } from "@/lib/db/engine/database";
import { listSource } from "@/lib/db/lists/source";
import type { Tables } from "@/lib/db/tables";
import { onWatchlist } from "@/lib/db/watchlists/arrivals";
import { isCutOff } from "@/lib/model/devices/device";
import type { Incident, IncidentIsolation, ListedIncident } from "@/lib/model/incidents/incident";
import { incidentList } from "@/lib/model/incidents/incident-list";
import { toIso } from "@/lib/model/time/time";
import { deviceTermsOf, isOnDevice } from "./device-incidents";
import { hasComment } from "./incident-comments";
import { clockField } from "./missed-targets";

/** The isolation of each of these devices, by its key. */
async function statesOf(db: Db, account: string, keys: string[]): Promise<Map<string, string>> {
  const query = db
    .selectFrom("devices")
    .select(["idKey", "isolation"])
    // As an expression, or SQLite walks the whole account.
    .where(sql`account || ''`, "=", account);
  const rows = await readInBatches([...new Set(keys)], (batch) =>
    query.where("idKey", "in", batch),
  );
  return new Map(rows.map(({ idKey, isolation }) => [idKey, isolation]));
}

const cutsOff = (isolation: string): boolean => isCutOff({ isolation });

/** Null stands for an endpoint that is no known device, and so is not known to be isolated. */
function summarize(states: (string | null)[]): IncidentIsolation {
  const cutOff = states.filter((state) => state !== null && cutsOff(state));
  if (cutOff.length === 0) return "none";
  if (cutOff.length < states.length) return "partly";
  return cutOff.includes("isolating") ? "isolating" : "isolated";
}

async function isolationsIn(
  db: Db,
  account: string,
  incidents: Incident[],
): Promise<Map<string, IncidentIsolation>> {
  const endpoints = new Map(incidents.map(({ id }): [string, string[]] => [id, []]));
  for (const { id, value } of await deviceTermsOf(db, account, [...endpoints.keys()]))
    endpoints.get(id)?.push(value);
  const byId = await statesOf(db, account, [...endpoints.values()].flat());
  // Ids take precedence, so names are tried only where no id is known.
  const unmatched = incidents.filter(({ id }) => {
    const keys = endpoints.get(id) ?? [];
    return keys.length > 0 && !keys.some((key) => byId.has(key));
  });
  const names = unmatched.flatMap(({ hosts }) => hosts);
  const idsByName = await deviceIdsByName(db, account, names);
  const likely = await statesOf(db, account, Array.from(idsByName.values(), keyOf));
  const isCutOffByName = (host: string): boolean =>
    cutsOff(likely.get(keyOf(idsByName.get(host))) ?? "unknown");

  const isolations = new Map<string, IncidentIsolation>();
  for (const [id, keys] of endpoints)
    isolations.set(id, summarize(keys.map((key) => byId.get(key) ?? null)));
  for (const { id, hosts } of unmatched)
    if (hosts.length > 0 && hosts.every(isCutOffByName)) isolations.set(id, "likely");
  return isolations;
}

/** Adds to a page of incidents whether their devices are isolated. */
async function withIsolation(db: Db, incidents: Incident[]): Promise<ListedIncident[]> {
  const byAccount = new Map<string, Map<string, IncidentIsolation>>();
  for (const account of new Set(incidents.map((incident) => incident.account))) {
    const own = incidents.filter((incident) => incident.account === account);
    byAccount.set(account, await isolationsIn(db, account, own));
  }
  return incidents.map((incident) => ({
    ...incident,
    isolation: byAccount.get(incident.account)?.get(incident.id) ?? "none",
  }));
}

const hostNames = z.array(z.string());

export function toIncident(row: Selectable<Tables["incidents"]>): Incident {
  return {
    account: row.account,
    id: row.id,
    timestamp: toIso(row.timestamp),
    lastUpdateTime: toIso(row.lastUpdateTime),
    threatScore: row.threatScore,
    severity: row.severity,
    category: row.category,
    type: row.type,
    rule: row.rule,
    status: row.status,
    gone: row.gone === 1,
    summary: row.summary,
    remediated: row.remediated === "unknown" ? null : row.remediated === "true",
    occurrences: row.occurrences,
    hosts: fromJson(hostNames, row.hosts),
    user: row.user,
    assignee: row.assignee,
    disposition: row.disposition === "none" ? null : row.disposition,
    revision: row.revision,
    case: row.caseId || null,
    caseNumber: row.caseId ? Number(row.caseId) : null,
    acknowledgedAt: toIso(row.acknowledgedAt),
    acknowledgedBy: row.acknowledgedBy,
    closedAt: toIso(row.closedAt),
    closedBy: row.closedBy,
    dueAt: row.dueTarget === null ? null : toIso(row.dueAt),
    dueTarget: row.dueTarget,
  };
}

const rank = ["rank", "number"] as const;
const time = ["timeKey", "number"] as const;
const dueFirst = [["dueKey", "number"], time] as const;
const dueLast = [["dueAt", "number"], time] as const;
const term = { terms: "incidentTerms" } as const;

export const incidentSource = listSource({
  list: incidentList,
  table: "incidents",
  indexedSorts: ["threatScore", "severity", "timestamp", "dueAt", "due"],
  textIndex: "incidentText",
  follows: incidentList.name,
  fields: {
    status: { column: "statusKey" },
    severity: { column: "severity" },
    score: { column: "threatScore" },
    category: { column: "categoryKey", label: "category" },
    type: { column: "typeKey", label: "type" },
    rule: { column: "ruleKey", label: "rule" },
    remediated: { column: "remediated" },
    host: term,
    device: term,
    onDevice: { related: "chosen.idKey", where: isOnDevice },
    user: term,
    hash: term,
    address: term,
    assignee: { column: "assigneeKey", label: "assignee" },
    disposition: { column: "disposition" },
    case: { column: "caseId" },
    comment: { related: "commentText", where: hasComment },
    acknowledged: { column: "acknowledged" },
    due: { column: "dueState" },
    closedBy: { column: "closedByKey", label: "closedBy" },
    occurrences: { column: "occurrences" },
    id: { column: "idKey" },
    after: { column: "timestamp" },
    before: { column: "timestamp" },
    closedAfter: { column: "closedAt" },
    missedAfter: {
      related: "missedAt",
      where: (test) => sql`(account, id) in (select account, id from (
        select account, id, "acknowledgeMissedAt" as "missedAt" from "incidentClocks"
        union all select account, id, "closeMissedAt" from "incidentClocks"
      ) as misses where ${test})`,
    },
  },
  prepared: {
    watchlist: onWatchlist,
    clock: (_db, { now }) => Promise.resolve(clockField(now)),
    async protected(db, { scope, now }) {
      const isOn = isOnDevice(await isProtectedDevice(db, scope, now));
      return {
        related: "id",
        where: (_test, wanted) =>
          wanted.type === "equals" && wanted.value === "true" ? isOn : sql`not ${isOn}`,
      };
    },
  },
  sorts: {
    threatScore: [rank, time],
    severity: [rank, time],
    timestamp: [time],
    lastUpdateTime: [["updateKey", "number"]],
    summary: [["summaryKey", "string"], time],
    host: [["hostOrder", "string"], time],
    account: [["account", "string"], time],
    status: [["statusRank", "number"], time],
    category: [["categoryKey", "string"], time],
    type: [["typeKey", "string"], time],
    rule: [["ruleKey", "string"], time],
    user: [["userKey", "string"], time],
    remediated: [["remediated", "string"], time],
    occurrences: [["occurrencesKey", "number"], time],
    assignee: [["assigneeKey", "string"], time],
    dueAt: dueFirst,
    due: dueFirst,
    id: [["idKey", "string"]],
  },
  descendingSorts: { dueAt: dueLast, due: dueLast },
  toItems: (rows, db) => withIsolation(db, rows.map(toIncident)),
});
