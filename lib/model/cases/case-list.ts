import { dueLabels } from "@/lib/model/incidents/due-state";
import { dispositionLabels, severityLabels } from "@/lib/model/incidents/incident";
import { addressField, defineList, hashField } from "@/lib/model/lists/list";
import { caseStatusLabels } from "./case-summary";

export const caseList = defineList({
  name: "cases",
  noun: { one: "case", many: "cases" },
  fields: {
    status: { label: "Status", kind: "choice", choices: caseStatusLabels },
    severity: { label: "Severity", kind: "choice", choices: severityLabels },
    assignee: { label: "Assignee", kind: "text", facet: true },
    due: { label: "Due", kind: "choice", choices: dueLabels },
    disposition: {
      label: "Disposition",
      kind: "choice",
      choices: { ...dispositionLabels, none: "None" },
    },
    ticket: { label: "Ticket", kind: "text" },
    incidents: { label: "Incidents", kind: "number", aliases: ["incidentCount"] },
    openIncidents: { label: "Open incidents", kind: "number", aliases: ["openIncidentCount"] },
    devices: { label: "Devices", kind: "number", aliases: ["deviceCount"] },
    incident: { label: "Incident id", kind: "text" },
    host: { label: "Host", kind: "text" },
    onDevice: { label: "Device id, also by its name", kind: "text" },
    user: { label: "User", kind: "text" },
    hash: hashField,
    address: addressField,
    id: { label: "Case number", kind: "text", aliases: ["case", "number"] },
    after: { label: "Last incident at or after", kind: "time", bound: "after" },
    before: { label: "First incident before", kind: "time", bound: "before" },
  },
  sorts: [
    "severity",
    "lastAt",
    "firstAt",
    "number",
    "title",
    "status",
    "account",
    "assignee",
    "ticket",
    "incidentCount",
    "deviceCount",
    "dueAt",
  ],
  defaultSort: "-severity",
});
