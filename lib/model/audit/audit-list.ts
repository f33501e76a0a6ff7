import { addressField, defineList } from "@/lib/model/lists/list";
import { eventLabel, outcomeLabels, viaLabels } from "./audit-labels";

export const auditList = defineList({
  name: "audit",
  noun: { one: "audit record", many: "audit records" },
  fields: {
    actor: { label: "Who", kind: "text", facet: true, aliases: ["who"] },
    event: { label: "Event", kind: "text", facet: true, facetLabel: eventLabel },
    via: { label: "Via", kind: "choice", choices: viaLabels },
    address: { ...addressField, facet: true },
    id: { label: "Record id", kind: "text" },
    target: { label: "Target", kind: "text" },
    outcome: { label: "Outcome", kind: "choice", choices: outcomeLabels },
    after: { label: "At or after", kind: "time", bound: "after" },
    before: { label: "Before", kind: "time", bound: "before" },
  },
  sorts: ["timestamp"],
  defaultSort: "-timestamp",
  breakdown: "outcome",
});
