import { deviceSource } from "@/lib/db/device-list";
import { unmanagedSource } from "@/lib/db/unmanaged-devices";
import type { Device } from "@/lib/model/device";
import type { UnmanagedDevice } from "@/lib/model/unmanaged-device";
import type { ServedList } from "@/lib/server/lists/served-list";
import { mirrorReach } from "@/lib/server/sync/freshness";
import { mirroredDevices, mirroredProtection, mirroredUnmanaged } from "./mirror";

export const servedDevices: ServedList<Device> = {
  source: deviceSource,
  reach: (context, account) => mirrorReach(context, [mirroredDevices, mirroredProtection], account),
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
  ],
  moreCsv: {
    engine: ({ protectionReport }) => protectionReport?.engine,
    knowledge: ({ protectionReport }) => protectionReport?.knowledge,
    isolatedBy: ({ isolationRecord }) => isolationRecord?.by,
    isolatedBecause: ({ isolationRecord }) => isolationRecord?.reason,
    isolatedSince: ({ isolationRecord }) => isolationRecord?.since,
    isolatedUntil: ({ isolationRecord }) => isolationRecord?.until,
  },
};

export const servedUnmanaged: ServedList<UnmanagedDevice> = {
  source: unmanagedSource,
  reach: (context, account) => mirrorReach(context, [mirroredUnmanaged], account),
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
