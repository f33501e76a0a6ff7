import type { Fields } from "@/simulator/incidents/records";

export interface ScanOutcome {
  status: number;
  /** Each is the `malware_info` of one result. */
  findings: Fields[];
}

/** As with incidents, a test may put anything into what is served. */
export interface Device {
  id: string;
  /** Without `last_connection`, unless that was given from outside. */
  members: Fields;
  /** Merged over the fields that the protection status shares with the device. */
  protection: Fields;
  omitted: readonly string[];
  online: boolean;
  /** The first connection of an online device, and the last of an offline one. */
  connectedAt: number;
  /** The last time that it came back from being offline. */
  reconnectedAt?: number;
  reboots: number;
  /** Commands not carried out yet. A timer acts only if its own is still here. */
  pendingIsolation?: { ends: number };
  pendingReboot?: { delayMs: number };
  /** Without one, a scan succeeds and finds nothing. */
  scanOutcome?: ScanOutcome;
  /** Risk factors beside those that its state implies. */
  seededFactors?: number[];
  /** Risk factors in place of all others. */
  givenFactors?: number[];
}

export interface Configuration {
  id: string;
  type: number;
  name: string;
  description: string;
  isDefault: boolean;
}

export const deviceTypes = { workstation: 1, laptop: 2, server: 3, mobile: 4 } as const;
export const platforms = { windows: 1, linux: 2, macos: 3, android: 4, ios: 5 } as const;
export const isolation = { none: 0, isolated: 1, applying: 2, removing: 3 } as const;
export const engine = { unknown: 0, outdated: 1, updated: 2, waitingForReboot: 3 } as const;
export const configurationTypes = { deployment: 1, computers: 2, android: 3, ios: 12 } as const;

export type DeviceType = keyof typeof deviceTypes;
export type Platform = keyof typeof platforms;
