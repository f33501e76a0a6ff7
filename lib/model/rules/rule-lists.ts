import { severityLabels } from "@/lib/model/incidents/incident";
import { defineList } from "@/lib/model/lists/list";
import { hitOutcomeLabels } from "./hit";
import { actionLabels, modeLabels } from "./rule";

export const ruleList = defineList({
  name: "rules",
  noun: { one: "rule", many: "rules" },
  fields: {
    mode: {
      label: "Mode",
      kind: "choice",
      choices: modeLabels,
      synonyms: { observing: "observe" },
    },
    action: { label: "Action", kind: "choice", choices: actionLabels },
    owner: { label: "Owner", kind: "text", facet: true },
    id: { label: "Rule id", kind: "text" },
  },
  sorts: ["name", "mode", "action", "owner", "expiresAt"],
  defaultSort: "name",
});

export const hitList = defineList({
  name: "rule-hits",
  mirror: ruleList.name,
  noun: { one: "hit", many: "hits" },
  fields: {
    outcome: { label: "Outcome", kind: "choice", choices: hitOutcomeLabels },
    severity: { label: "Severity", kind: "choice", choices: severityLabels },
    id: { label: "Incident id", kind: "text" },
    after: { label: "Matched at or after", kind: "time", bound: "after" },
    before: { label: "Matched before", kind: "time", bound: "before" },
  },
  sorts: ["timestamp"],
  defaultSort: "-timestamp",
});
