import { overdueIsolationsQuery } from "@/lib/model/lists/counted-queries";
import {
  addressField,
  choiceOrUnknown as choice,
  defineList,
  yesOrNo,
} from "@/lib/model/lists/list";
import { riskLabels } from "@/lib/model/risk/risk";
import { factorLabels } from "@/lib/model/risk/risk-factors";
import { deviceLabels } from "./device";

/** For lists whose rows each belong to a device. */
export const holderFields = {
  host: { label: "Host", kind: "text" },
  type: choice("Type", deviceLabels.type),
  platform: choice("Platform", deviceLabels.platform),
  device: { label: "Device id", kind: "text" },
} as const;

export const deviceList = defineList({
  name: "devices",
  syncsSlowly: true,
  noun: { one: "device", many: "devices" },
  fields: {
    host: holderFields.host,
    type: holderFields.type,
    platform: holderFields.platform,
    group: { label: "Group", kind: "text", facet: true },
    configuration: { label: "Configuration", kind: "text", facet: true },
    isolation: choice("Isolation", deviceLabels.isolation),
    encryption: choice("Encryption", deviceLabels.state),
    licence: { ...choice("Licence", deviceLabels.licence), aliases: ["license"] },
    seen: {
      label: "Last seen",
      kind: "choice",
      choices: {
        hour: "In the last hour",
        day: "1 to 24 hours ago",
        week: "1 to 7 days ago",
        older: "7 days ago or more",
        never: "Never",
      },
    },
    protection: choice("Protection", deviceLabels.state),
    engine: choice("Engine", deviceLabels.update),
    knowledge: { ...choice("Signatures", deviceLabels.update), aliases: ["signatures"] },
    risk: choice("Risk", riskLabels),
    factor: choice("Risk factor", factorLabels),
    attention: { label: "Needs attention", ...yesOrNo },
    restart: { label: "Restart pending", ...yesOrNo },
    overdue: { label: "Isolation past its end", ...yesOrNo },
    user: { label: "Logged-on user", kind: "text" },
    address: { ...addressField, label: "IP address" },
    indicator: { label: "Hash or address seen on it", kind: "text", format: "indicator" },
    id: holderFields.device,
  },
  sorts: [
    "hostName",
    "account",
    "type",
    "platform",
    "ipAddress",
    "group",
    "configuration",
    "isolation",
    "protection",
    "risk",
    "lastSeen",
    "isolatedUntil",
  ],
  defaultSort: "hostName",
});

export const deviceQueries = {
  needsAttention: "attention:true",
  unprotected: "protection:disabled,error,installError,unlicensed,noInformation",
  offlineForAWeek: "seen:older,never",
  restartPending: "restart:true",
  isolated: "isolation:isolating,isolated,releasing",
  overdueIsolations: overdueIsolationsQuery,
} as const;
