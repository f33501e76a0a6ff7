// Five views of one snapshot. A field has the same name in each that has it.
import { deviceLabels } from "@/lib/model/devices/device";
import { holderFields } from "@/lib/model/devices/device-list";
import { choiceOrUnknown, defineList, yesOrNo } from "@/lib/model/lists/list";
import { availabilityLabels, criticalityLabels } from "./patch";

const criticality = choiceOrUnknown("Criticality", criticalityLabels);
const cve = { label: "CVE", kind: "text" } as const;
const patch = { label: "Patch id", kind: "text" } as const;
const devices = { label: "Devices", kind: "number" } as const;
const released = {
  after: { label: "Released at or after", kind: "time", bound: "after" },
  before: { label: "Released before", kind: "time", bound: "before" },
} as const;
const exploitation = {
  exploited: { label: "Known to be exploited", ...yesOrNo, facet: false },
  ransomware: { label: "Used by ransomware", ...yesOrNo, facet: false },
} as const;
const accepted = {
  label: "Accepted as a risk",
  ...yesOrNo,
  choices: { true: "Yes", false: "No" },
  facet: false,
} as const;
const patchFields = {
  criticality,
  ...exploitation,
  accepted,
  program: { label: "Program", kind: "text", facet: true },
  vendor: { label: "Vendor", kind: "text", facet: true },
  restart: { label: "Restarts the device", ...yesOrNo },
  manual: { label: "Manual download", ...yesOrNo },
  system: { label: "For the operating system", ...yesOrNo },
  cve,
  patch,
  ...released,
} as const;

export const missingPatchList = defineList({
  name: "patches",
  syncsSlowly: true,
  noun: { one: "missing patch", many: "missing patches" },
  fields: {
    ...patchFields,
    availability: choiceOrUnknown("Availability", availabilityLabels),
    ...holderFields,
    id: { label: "Row id", kind: "text" },
  },
  sorts: ["criticality", "released", "name", "hostName", "account"],
  defaultSort: "-criticality",
});

const view = { mirror: missingPatchList.name, syncsSlowly: true } as const;

export const patchSummaryList = defineList({
  ...view,
  name: "patches-by-patch",
  noun: { one: "patch", many: "patches" },
  fields: { ...patchFields, devices, id: patch },
  sorts: ["criticality", "devices", "released", "name", "program", "account"],
  defaultSort: "-criticality",
});

export const unpatchedDeviceList = defineList({
  ...view,
  name: "patches-by-device",
  noun: { one: "device", many: "devices" },
  fields: {
    ...holderFields,
    ...exploitation,
    cve,
    patch,
    patches: { label: "Missing patches", kind: "number" },
    critical: { label: "Missing critical patches", kind: "number" },
    management: choiceOrUnknown("Patch management", deviceLabels.state),
    id: holderFields.device,
  },
  sorts: ["critical", "patches", "oldest", "hostName", "account"],
  defaultSort: "-critical",
});

export const cveList = defineList({
  ...view,
  name: "patches-by-cve",
  noun: { one: "CVE", many: "CVEs" },
  fields: { criticality, ...exploitation, accepted, cve, devices, ...released, id: cve },
  sorts: ["criticality", "devices", "released", "id", "account"],
  defaultSort: "-criticality",
});

export const fleetCveList = defineList({
  ...view,
  name: "cves",
  noun: cveList.noun,
  fields: {
    criticality,
    ...exploitation,
    accepted,
    cve,
    program: { label: "Product", kind: "text", aliases: ["product"] },
    devices,
    ...released,
    // A row spans accounts, so the rows cannot be counted by account.
    account: { label: "Account", kind: "text" },
    id: cve,
  },
  sorts: ["exploited", "criticality", "devices", "released", "program", "id"],
  defaultSort: "-exploited",
});
