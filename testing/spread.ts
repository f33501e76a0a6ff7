import type { CaseDevice, CaseIncident } from "@/lib/model/cases/case";
import { MINUTE } from "@/lib/model/time/time";

export function caseDevice(hostName: string, type = "workstation"): CaseDevice {
  const state = { isolation: "none", lastSeen: null, match: "id", onlyByText: false } as const;
  return { key: hostName, id: hostName, hostName, type, ...state };
}

/** An incident on a device, so many minutes after 09:00 UTC on 23 October 2026. */
export function caseIncident(
  id: string,
  device: string | null,
  minutes: number,
  more: Partial<CaseIncident> = {},
): CaseIncident {
  const devices = device === null ? [] : [device];
  return {
    id,
    timestamp: new Date(Date.UTC(2026, 9, 23, 9) + minutes * MINUTE).toISOString(),
    threatScore: 8,
    severity: "high",
    status: "new",
    summary: "Malware stopped",
    hosts: devices,
    user: null,
    devices,
    because: [],
    ...more,
  };
}
