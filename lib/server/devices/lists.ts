import { deviceSource } from "@/lib/db/devices/device-list";
import { unmanagedSource } from "@/lib/db/devices/unmanaged-devices";
import type { Device } from "@/lib/model/devices/device";
import type { UnmanagedDevice } from "@/lib/model/devices/unmanaged-device";
import { can } from "@/lib/model/people/people";
import { problem } from "@/lib/model/problem";
import { mentions } from "@/lib/model/search/parse";
import type { ServedList } from "@/lib/server/core/lists/served-list";
import { mirrorCoverage, resourceCoverage } from "@/lib/server/core/sync/freshness";
import { withReasons } from "./isolation-reasons";
import { mirroredDevices, mirroredProtection, mirroredUnmanaged } from "./mirror";
import { mirroredFactors, mirroredRiskLevels } from "./risk";

export const servedDevices: ServedList<Device> = {
  source: deviceSource,
  forReader: withReasons,
  async coverage(context, account, search) {
    if (mentions(search, "indicator") && !can(context.actor, "incidents:read")) {
      const why = "Your role may not search by indicator, because indicators come from incidents.";
      throw problem(403, why, { field: "q" });
    }
    // Risk is licensed by itself, so its gaps concern only a search that asks about it.
    const resources = [
      mirroredDevices,
      mirroredProtection,
      ...(mentions(search, "risk") ? [mirroredRiskLevels] : []),
      ...(mentions(search, "factor") ? [mirroredFactors] : []),
    ];
    return mirrorCoverage(context, resources, account);
  },
  csv: [
    "account",
    "id",
    "hostName",
    "domain",
    "description",
    "type",
    "platform",
    "operatingSystem",
    "ipAddress",
    "macAddresses",
    "users",
    "group",
    "configuration",
    "isolation",
    "encryption",
    "licence",
    "lastSeen",
    "protection",
    "attention",
    "restartPending",
    "agentVersion",
    "risk",
  ],
  moreCsv: {
    engine: ({ protectionReport }) => protectionReport?.engine,
    knowledge: ({ protectionReport }) => protectionReport?.knowledge,
    riskFactors: ({ riskFactors }) => riskFactors.map(({ factor }) => factor),
    isolatedBy: ({ isolationRecord }) => isolationRecord?.by,
    isolatedBecause: ({ isolationRecord }) => isolationRecord?.reason,
    isolatedSince: ({ isolationRecord }) => isolationRecord?.since,
    isolatedUntil: ({ isolationRecord }) => isolationRecord?.until,
  },
};

export const servedUnmanaged: ServedList<UnmanagedDevice> = {
  source: unmanagedSource,
  coverage: resourceCoverage(mirroredUnmanaged),
  csv: [
    "account",
    "id",
    "hostName",
    "ipAddress",
    "macAddress",
    "vendor",
    "description",
    "discoveredBy",
    "lastSeen",
    "visible",
    "status",
    "installationError",
  ],
};
