// A case's incidents and devices, in a number of queries that does not grow with each of them.
import { sql } from "kysely";
import { z } from "zod";
import { deviceIdsByName } from "@/lib/db/devices/device-names";
import { fromJson, inBatches, keyOf } from "@/lib/db/engine/columns";
import type { Db } from "@/lib/db/engine/database";
import type { CaseDevice, CaseIncident } from "@/lib/model/cases/case";
import { firmlyTiedDevices } from "@/lib/model/cases/firm-ties";
import type { RecordKey } from "@/lib/model/lists/list";
import { toIso } from "@/lib/model/time/time";
import { storedReasons } from "./cases";

type Row = Omit<CaseIncident, "timestamp" | "hosts" | "devices" | "because"> & {
  timestamp: number | null;
  timeKey: number;
  rank: number;
  hosts: string;
  reasons: string;
};

type DeviceRow = Record<"id" | "idKey" | "type" | "isolation" | "hostName", string> & {
  lastSeen: number;
};

export interface CaseMembers {
  incidents: CaseIncident[];
  devices: CaseDevice[];
  /** The earliest of those with the highest score. */
  worst: (CaseIncident & { rank: number }) | undefined;
  /** When the first and the last were detected, if any has a time. */
  period: { firstAt: number; lastAt: number } | undefined;
}

const hostNames = z.array(z.string());

// Both are cross joins, which keep SQLite from starting at the larger table.
async function memberRows(db: Db, { account, id }: RecordKey): Promise<Row[]> {
  const { rows } = await sql<Row>`
    select incident.id, timestamp, "timeKey", "threatScore", rank, severity, status, summary, hosts,
      incident."user", reasons
    from "caseIncidents" as member cross join incidents as incident
    where member.account = ${account} and member."caseId" = ${id}
      and incident.account = member.account and incident.id = member.id
    order by "timeKey", incident.id`.execute(db);
  return rows;
}

/** By incident, the ids that the vendor gave its endpoints. */
async function endpointIds(db: Db, { account, id }: RecordKey): Promise<Map<string, string[]>> {
  const { rows } = await sql<{ id: string; value: string }>`
    select term.id, term.value from "caseIncidents" as member cross join "incidentTerms" as term
    where member.account = ${account} and member."caseId" = ${id}
      and term.account = member.account and term.id = member.id and term.field = 'device'`.execute(
    db,
  );
  const found = new Map<string, string[]>();
  for (const row of rows) found.set(row.id, [...(found.get(row.id) ?? []), row.value]);
  return found;
}

/** By the key of each id. */
async function knownDevices(
  db: Db,
  account: string,
  keys: readonly string[],
): Promise<Map<string, CaseDevice>> {
  const found = new Map<string, CaseDevice>();
  for (const batch of inBatches([...new Set(keys)], 5_000)) {
    // `account || ''` keeps SQLite from walking the account, and the term spares reading the item.
    const { rows } = await sql<DeviceRow>`
      select id, "idKey", type, isolation, "lastSeen", coalesce((
        select label from "deviceTerms" as term where term.account = devices.account
          and term.id = devices.id and term.field = 'host' and term.value = devices."hostKey"
      ), id) as "hostName"
      from devices where account || '' = ${account} and "idKey" in (${sql.join(batch)})`.execute(
      db,
    );
    for (const { id, idKey, type, isolation, lastSeen, hostName } of rows) {
      const seen = lastSeen > 0 ? toIso(lastSeen) : null;
      found.set(idKey, {
        key: id,
        id,
        hostName,
        type,
        isolation,
        lastSeen: seen,
        match: "link",
        onlyByText: false,
      });
    }
  }
  return found;
}

function unknownDevice(hostName: string): CaseDevice {
  const unknown = { id: null, type: "unknown", isolation: "unknown", lastSeen: null };
  return { key: keyOf(hostName), hostName, ...unknown, match: "name", onlyByText: false };
}

function toCaseIncident(row: Row): CaseIncident {
  return {
    id: row.id,
    timestamp: toIso(row.timestamp),
    threatScore: row.threatScore,
    severity: row.severity,
    status: row.status,
    summary: row.summary,
    hosts: fromJson(hostNames, row.hosts),
    user: row.user,
    devices: [],
    because: fromJson(storedReasons, row.reasons),
  };
}

const matchOrder: CaseDevice["match"][] = ["id", "name", "link"];

export async function readMembers(db: Db, key: RecordKey): Promise<CaseMembers> {
  const rows = await memberRows(db, key);
  const endpoints = await endpointIds(db, key);
  const incidents = rows.map(toCaseIncident);
  const linkedIds = ({ because }: CaseIncident): string[] =>
    because.flatMap(({ device }) => (device === undefined ? [] : keyOf(device)));
  const byId = await knownDevices(db, key.account, [
    ...[...endpoints.values()].flat(),
    ...incidents.flatMap(linkedIds),
  ]);
  // Ids take precedence, so names are tried only where an endpoint is not known by its id.
  const namesToTry = ({ id, hosts }: CaseIncident): string[] => {
    const ids = endpoints.get(id) ?? [];
    const sure = ids.flatMap((one) => byId.get(one) ?? []);
    if (sure.length === ids.length) return [];
    return hosts.filter((host) => !sure.some(({ hostName }) => keyOf(hostName) === keyOf(host)));
  };
  const idsByName = await deviceIdsByName(db, key.account, incidents.flatMap(namesToTry));
  const byName = await knownDevices(db, key.account, Array.from(idsByName.values(), keyOf));

  const devices = new Map<string, CaseDevice>();
  function note(device: CaseDevice | undefined, match: CaseDevice["match"]): string[] {
    if (!device) return [];
    const noted = devices.get(device.key) ?? device;
    if (matchOrder.indexOf(match) < matchOrder.indexOf(noted.match)) noted.match = match;
    devices.set(device.key, noted);
    return [device.key];
  }
  for (const incident of incidents) {
    const ids = endpoints.get(incident.id) ?? [];
    const sure = ids.flatMap((id) => note(byId.get(id), "id"));
    // An incident's hosts also name its appliances, so take no more than it has endpoints.
    const likely = namesToTry(incident)
      .map((host) => byName.get(keyOf(idsByName.get(host))) ?? unknownDevice(host))
      .sort((a, b) => Number(a.id === null) - Number(b.id === null))
      .slice(0, ids.length - sure.length)
      .flatMap((device) => note(device, "name"));
    incident.devices = [...new Set([...sure, ...likely])];
    for (const id of linkedIds(incident)) note(byId.get(id), "link");
  }

  const rank = Math.max(...rows.map((row) => row.rank));
  const worst = incidents[rows.findIndex((row) => row.rank === rank)];
  if (worst && incidents.some(({ because }) => because.some(({ byText }) => byText))) {
    const firm = firmlyTiedDevices(incidents, worst.id);
    for (const device of devices.values()) device.onlyByText = !firm.has(device.key);
  }
  // A time of 0 stands for none.
  const times = rows.map(({ timeKey }) => timeKey).filter((time) => time > 0);
  return {
    incidents,
    devices: [...devices.values()],
    worst: worst && { ...worst, rank },
    period:
      times.length > 0 ? { firstAt: Math.min(...times), lastAt: Math.max(...times) } : undefined,
  };
}
