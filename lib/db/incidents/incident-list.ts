import type { Selectable } from "kysely";
import { z } from "zod";
import { fromJson } from "@/lib/db/engine/columns";
import { listSource } from "@/lib/db/lists/source";
import type { Tables } from "@/lib/db/tables";
import type { Incident } from "@/lib/model/incidents/incident";
import { incidentList } from "@/lib/model/incidents/incident-list";
import { toIso } from "@/lib/model/time/time";
import { isOnDevice } from "./device-incidents";
import { withIsolation } from "./incident-isolation";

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
  };
}

const rank = ["rank", "number"] as const;
const time = ["timeKey", "number"] as const;
const term = { terms: "incidentTerms" } as const;

export const incidentSource = listSource({
  list: incidentList,
  table: "incidents",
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
    occurrences: { column: "occurrences" },
    id: { column: "idKey" },
    after: { column: "timestamp" },
    before: { column: "timestamp" },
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
    id: [["idKey", "string"]],
  },
  toItems: (rows, db) => withIsolation(db, rows.map(toIncident)),
});
