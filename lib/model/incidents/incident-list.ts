import { addressField, defineList, hashField, yesOrNo } from "@/lib/model/lists/list";
import { humanize } from "@/lib/model/text/words";
import { dueLabels } from "./due-state";
import { dispositionLabels, severityLabels, statusLabels } from "./incident";

export const incidentList = defineList({
  name: "incidents",
  noun: { one: "incident", many: "incidents" },
  fields: {
    status: {
      label: "Status",
      kind: "choice",
      choices: { ...statusLabels, unknown: "Unknown" },
      synonyms: { read: "viewed" },
    },
    severity: { label: "Severity", kind: "choice", choices: severityLabels },
    score: { label: "Threat score", kind: "number", aliases: ["threatScore"] },
    category: { label: "Category", kind: "text", facet: true, facetLabel: humanize },
    type: { label: "Type", kind: "text", facet: true },
    rule: { label: "Rule", kind: "text", facet: true },
    remediated: { label: "Remediated", ...yesOrNo },
    host: { label: "Host", kind: "text", facet: true },
    device: { label: "Device id", kind: "text" },
    onDevice: { label: "Device id, also by its name", kind: "text" },
    protected: {
      label: "On a protected device",
      ...yesOrNo,
      choices: { true: "Yes", false: "No" },
      facet: false,
    },
    user: { label: "User", kind: "text", facet: true },
    hash: { ...hashField, facet: true },
    address: { ...addressField, facet: true },
    assignee: { label: "Assignee", kind: "text", facet: true },
    disposition: {
      label: "Disposition",
      kind: "choice",
      choices: { ...dispositionLabels, none: "None" },
    },
    case: { label: "Case", kind: "text", facet: true, facetLabel: (id) => `Case ${id}` },
    watchlist: { label: "On a watchlist", kind: "text" },
    comment: { label: "Comment made in Parapet", kind: "text", format: "prose" },
    acknowledged: { label: "Acknowledged", ...yesOrNo, choices: { true: "Yes", false: "No" } },
    due: { label: "Due", kind: "choice", choices: dueLabels },
    clock: {
      label: "Clock",
      kind: "choice",
      choices: { missed: "Missed a target", onTime: "Missed none", none: "Has no clock" },
      facet: false,
    },
    closedBy: { label: "Closed by", kind: "text", facet: true },
    occurrences: { label: "Occurrences", kind: "number" },
    id: { label: "Incident id", kind: "text" },
    after: { label: "Detected at or after", kind: "time", bound: "after" },
    before: { label: "Detected before", kind: "time", bound: "before" },
    closedAfter: { label: "Closed at or after", kind: "time", bound: "after" },
    missedAfter: { label: "Missed a target at or after", kind: "time", bound: "after" },
  },
  sorts: [
    "threatScore",
    "severity",
    "timestamp",
    "lastUpdateTime",
    "summary",
    "host",
    "account",
    "status",
    "category",
    "type",
    "rule",
    "user",
    "remediated",
    "occurrences",
    "assignee",
    "dueAt",
    "due",
    "id",
  ],
  defaultSort: "-threatScore",
  breakdown: "severity",
});

/** What the queue opens on. An unknown status counts as open. */
export const openIncidentsQuery = "-status:closed";
