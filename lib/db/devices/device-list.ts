import { sql } from "kysely";
import { addressColumns, choiceKey, fromJson, hostColumns, keyOf } from "@/lib/db/engine/columns";
import type { Db } from "@/lib/db/engine/database";
import { seenWith } from "@/lib/db/investigation/device-sightings";
import { listSource } from "@/lib/db/lists/source";
import type { Tables } from "@/lib/db/tables";
import { canonicalAddress, macSpellings } from "@/lib/model/address";
import {
  deviceLabels,
  OFFLINE_AFTER,
  storedDevice,
  type Device,
  type StoredDevice,
} from "@/lib/model/devices/device";
import { deviceList } from "@/lib/model/devices/device-list";
import { domainKey } from "@/lib/model/investigation/name-matching";
import { riskLabels, riskRank } from "@/lib/model/risk/risk";
import { searchText } from "@/lib/model/search/fold";
import { DAY } from "@/lib/model/time/time";
import { latestIsolations, toIsolationRecords } from "./isolations";

const isolatedUntil = sql`coalesce((
  select until from isolations
  where isolations.account = devices.account and isolations.id = devices.id and "isOver" = 0
), ${sql.lit(Number.MAX_SAFE_INTEGER)})`;

export function toDeviceRow(item: StoredDevice): Tables["devices"] {
  const { account, id, hostName, ipAddress, group, configuration, protectionReport: report } = item;
  const macs = item.macAddresses.flatMap(macSpellings);
  const addresses = ipAddress === null ? [] : [ipAddress, canonicalAddress(ipAddress)];
  return {
    account,
    id,
    idKey: keyOf(id),
    ...hostColumns(hostName),
    domainKey: domainKey(item.domain),
    type: choiceKey(deviceLabels.type, item.type),
    platform: choiceKey(deviceLabels.platform, item.platform),
    ...addressColumns(ipAddress),
    group,
    groupKey: keyOf(group),
    configurationId: item.configurationId,
    configuration,
    configurationKey: keyOf(configuration),
    isolation: choiceKey(deviceLabels.isolation, item.isolation),
    encryption: choiceKey(deviceLabels.state, item.encryption),
    licence: choiceKey(deviceLabels.licence, item.licence),
    protection: choiceKey(deviceLabels.state, item.protection),
    engine: choiceKey(deviceLabels.update, report?.engine ?? "unknown"),
    knowledge: choiceKey(deviceLabels.update, report?.knowledge ?? "unknown"),
    risk: choiceKey(riskLabels, item.risk),
    riskRank: riskRank(item.risk, item.riskCounts),
    attention: String(item.attention.length > 0),
    restart: String(item.restartPending),
    lastSeen: item.lastSeen === null ? 0 : Date.parse(item.lastSeen),
    searchText: searchText([
      id,
      hostName,
      item.description,
      item.domain,
      item.operatingSystem,
      group,
      ...addresses,
      ...macs,
      ...item.users,
    ]),
    item: JSON.stringify(item),
  };
}

/** Each with the record of its isolation, which leaves out the reason. */
export async function toDevices(rows: { item: string }[], db: Db): Promise<Device[]> {
  const devices = rows.map(({ item }): Device => ({
    ...fromJson(storedDevice, item),
    isolationRecord: null,
  }));
  for (const account of new Set(devices.map((device) => device.account))) {
    const inAccount = devices.filter((device) => device.account === account);
    const latest = await latestIsolations(
      db,
      account,
      inAccount.map(({ id }) => id),
    );
    const current = [...latest.values()].filter(({ isOver }) => !isOver);
    const records = await toIsolationRecords(db, account, current);
    for (const device of inAccount) device.isolationRecord = records.get(device.id) ?? null;
  }
  return devices;
}

const host = ["hostOrder", "string"] as const;

export const deviceSource = listSource({
  list: deviceList,
  table: "devices",
  indexedSorts: ["hostName"],
  derived: (now: number) => ({
    seen: sql`case when "lastSeen" = 0 then 'never'
      when "lastSeen" >= ${now - OFFLINE_AFTER} then 'hour'
      when "lastSeen" > ${now - DAY} then 'day'
      when "lastSeen" > ${now - 7 * DAY} then 'week' else 'older' end`,
    isolatedUntil,
    overdue: sql`case when isolation in ('isolated', 'isolating') and ${isolatedUntil} <= ${now}
      then 'true' else 'false' end`,
  }),
  fields: {
    host: { terms: "deviceTerms" },
    type: { column: "type" },
    platform: { column: "platform" },
    group: { column: "groupKey", label: "group" },
    configuration: { column: "configurationKey", label: "configuration" },
    isolation: { column: "isolation" },
    encryption: { column: "encryption" },
    licence: { column: "licence" },
    seen: { column: "seen" },
    protection: { column: "protection" },
    engine: { column: "engine" },
    knowledge: { column: "knowledge" },
    risk: { column: "risk" },
    factor: { terms: "deviceTerms" },
    attention: { column: "attention" },
    restart: { column: "restart" },
    overdue: { column: "overdue" },
    user: { terms: "deviceTerms" },
    address: { column: "addressKey", order: "addressOrder" },
    indicator: { related: "indicator.value", where: seenWith },
    id: { column: "idKey" },
  },
  sorts: {
    hostName: [host],
    account: [["account", "string"], host],
    type: [["type", "string"], host],
    platform: [["platform", "string"], host],
    ipAddress: [["addressOrder", "string"]],
    group: [["groupKey", "string"], host],
    configuration: [["configurationKey", "string"], host],
    isolation: [["isolation", "string"], host],
    protection: [["protection", "string"], host],
    risk: [["riskRank", "number"], host],
    lastSeen: [["lastSeen", "number"]],
    isolatedUntil: [["isolatedUntil", "number"], host],
  },
  toItems: toDevices,
});
