import { addressField, defineList, hashField } from "@/lib/model/lists/list";
import { kindLabels, stateLabels } from "./operation";

export const operationList = defineList({
  name: "operations",
  noun: { one: "operation", many: "operations" },
  fields: {
    state: {
      label: "State",
      kind: "choice",
      choices: stateLabels,
      synonyms: { waiting: "awaitingApproval" },
    },
    kind: { label: "Kind", kind: "choice", choices: kindLabels },
    by: { label: "Requested by", kind: "text", facet: true, aliases: ["requestedBy"] },
    id: { label: "Operation id", kind: "text" },
    target: { label: "Target id", kind: "text" },
    hash: hashField,
    address: addressField,
    after: { label: "Requested at or after", kind: "time", bound: "after" },
    before: { label: "Requested before", kind: "time", bound: "before" },
  },
  sorts: ["requestedAt", "state", "requestedBy"],
  defaultSort: "-requestedAt",
});
