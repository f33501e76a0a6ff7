import {
  addressField,
  choiceOrUnknown,
  defineList,
  hashField,
  yesOrNo,
} from "@/lib/model/lists/list";
import { eventActionLabels, eventOutcomeLabels, eventTypeLabels } from "./event";

export const eventList = defineList({
  name: "events",
  syncsSlowly: true,
  noun: { one: "event", many: "events" },
  fields: {
    type: { label: "Type", kind: "choice", choices: eventTypeLabels },
    outcome: { label: "Outcome", kind: "choice", choices: eventOutcomeLabels },
    action: choiceOrUnknown("Action", eventActionLabels),
    ran: { label: "It ran", ...yesOrNo },
    data: { label: "It reached data", ...yesOrNo },
    host: { label: "Host", kind: "text", facet: true },
    name: { label: "Name", kind: "text", facet: true },
    hash: { ...hashField, facet: true },
    path: { label: "Path", kind: "text" },
    user: { label: "User", kind: "text" },
    address: addressField,
    mitre: { label: "MITRE id", kind: "text", facet: true },
    device: { label: "Device id", kind: "text" },
    event: { label: "The vendor's id", kind: "text" },
    id: { label: "Event id", kind: "text" },
    after: { label: "At or after", kind: "time", bound: "after" },
    before: { label: "Before", kind: "time", bound: "before" },
  },
  sorts: ["timestamp", "type", "hostName", "name", "action", "account"],
  defaultSort: "-timestamp",
  breakdown: "outcome",
});
