import { addressField, defineList } from "@/lib/model/lists/list";
import { actionStatusLabels, commandLabel } from "./action";

const origin = {
  label: "Origin",
  kind: "choice",
  choices: { requested: "Requested", source: "Done at the source" },
} as const;

export const actionList = defineList({
  name: "actions",
  noun: { one: "action", many: "actions" },
  fields: {
    status: {
      label: "Status",
      kind: "choice",
      choices: { ...actionStatusLabels, unknown: "Unknown" },
    },
    command: { label: "Command", kind: "text", facet: true, facetLabel: commandLabel },
    origin,
    address: addressField,
    id: { label: "Action id", kind: "text" },
    incident: { label: "Incident id", kind: "text" },
    after: { label: "Started at or after", kind: "time", bound: "after" },
    before: { label: "Started before", kind: "time", bound: "before" },
  },
  sorts: ["timestamp", "command", "status"],
  defaultSort: "-timestamp",
});

export const blockStateLabels = { blocked: "Blocked", unblocking: "Being unblocked" } as const;

export const blockedAddressList = defineList({
  name: "blocked-addresses",
  mirror: actionList.name,
  noun: { one: "blocked address", many: "blocked addresses" },
  fields: {
    state: { label: "State", kind: "choice", choices: blockStateLabels },
    origin,
    address: addressField,
    id: { label: "Row id", kind: "text" },
  },
  sorts: ["since", "address"],
  defaultSort: "-since",
});
