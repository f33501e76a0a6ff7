import { sql } from "kysely";
import { isOnDevice } from "@/lib/db/incidents/device-incidents";
import { listSource, type FieldSql, type Predicate } from "@/lib/db/lists/source";
import { caseList } from "@/lib/model/cases/case-list";
import { toCase } from "./cases";

const hasIncident = (test: Predicate): Predicate =>
  sql`(account, id) in (select account, "caseId" from incidents where "caseId" > '' and ${test})`;

/** A value that any of its incidents has. */
function term(field: string): FieldSql<never> {
  return {
    related: "value",
    where: (test, { type }) =>
      hasIncident(sql`(account, id) in (select account, id from "incidentTerms"
        where field = ${type === "network" ? "network" : field} and ${test})`),
  };
}

/** Also finds a case by the number of one that was merged into it. */
const orMerged = (test: Predicate): Predicate =>
  sql`(${test} or (account, id) in (select account, "caseId" from "mergedCases" where ${test}))`;

const last = ["lastAt", "number"] as const;

export const caseSource = listSource({
  list: caseList,
  table: "cases",
  fields: {
    status: { column: "status" },
    severity: { column: "severity" },
    assignee: { column: "assigneeKey", label: "assignee" },
    due: { column: "dueState" },
    disposition: { column: "disposition" },
    ticket: { column: "ticketKey" },
    incidents: { column: "incidentCount" },
    openIncidents: { column: "openIncidentCount" },
    devices: { column: "deviceCount" },
    incident: { related: "idKey", where: hasIncident },
    host: term("host"),
    onDevice: { related: "chosen.idKey", where: (test) => hasIncident(isOnDevice(test)) },
    user: term("user"),
    hash: term("hash"),
    address: term("address"),
    id: { column: "id", widen: orMerged },
    after: { column: "lastAt" },
    before: { column: "firstAt" },
  },
  sorts: {
    severity: [["rank", "number"], last],
    lastAt: [last],
    firstAt: [["firstAt", "number"]],
    number: [["number", "number"]],
    title: [["titleKey", "string"], last],
    status: [["status", "string"], last],
    account: [["account", "string"], last],
    assignee: [["assigneeKey", "string"], last],
    ticket: [["ticketKey", "string"], last],
    incidentCount: [["incidentCount", "number"], last],
    deviceCount: [["deviceCount", "number"], last],
    dueAt: [["dueKey", "number"], last],
  },
  descendingSorts: { dueAt: [["dueAt", "number"], last] },
  toItems: (rows) => rows.map(toCase),
});
