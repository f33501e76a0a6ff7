import type { IsolationRecord } from "@/lib/model/devices/device";
import type { Json, Key, Term, Time } from "./values";

/** The device that needs a patch or has a program. */
export interface HolderColumns {
  account: string;
  deviceId: string;
  deviceKey: Key;
  hostName: string;
  hostKey: Key;
  hostOrder: Key;
  type: string;
  platform: string;
}

export interface DeviceTables {
  /** The choice columns hold `unknown` for any code that has no word; the item keeps the code. */
  devices: {
    account: string;
    id: string;
    idKey: Key;
    hostKey: Key;
    hostOrder: Key;
    /** Empty if it is in no domain. */
    domainKey: Key;
    type: string;
    platform: string;
    addressKey: Key;
    addressOrder: Key;
    group: string | null;
    groupKey: Key;
    configurationId: string | null;
    configuration: string | null;
    configurationKey: Key;
    isolation: string;
    encryption: string;
    licence: string;
    protection: string;
    engine: string;
    knowledge: string;
    risk: string;
    /** Its level, then its factors by severity. Higher is worse. */
    riskRank: number;
    attention: string;
    restart: string;
    lastSeen: Time;
    item: Json;
    searchText: string;
  };
  /** Its host name, its logged-on users and its risk factors. */
  deviceTerms: Term;
  /** Data about a device from the vendor's other lists, by part name. */
  deviceParts: { account: string; id: string; item: Json };
  /** Parapet's own: the latest isolation that it made of each device, mirrored or not. */
  isolations: {
    account: string;
    id: string;
    hostName: string;
    operationId: string;
    /** The accounts of that operation. */
    accounts: Json;
    author: string;
    reason: string;
    since: Time;
    until: Time | null;
    onExpiry: IsolationRecord["onExpiry"];
    needsApproval: number;
    /** What Parapet did when the end came. */
    note: string | null;
    /** The operation that it requested then. */
    releaseId: string | null;
    /** 1 once the vendor has reported the device as isolated. */
    tookHold: number;
    isOver: number;
  };
  unmanagedDevices: {
    account: string;
    id: string;
    idKey: Key;
    hostKey: Key;
    hostOrder: Key;
    status: string;
    visible: string;
    discoveredBy: string | null;
    discovererKey: Key;
    discovererOrder: Key;
    addressKey: Key;
    addressOrder: Key;
    lastSeen: Time;
    item: Json;
    searchText: string;
  };
}
