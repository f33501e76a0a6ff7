// The upstream names appliances, and may give an endpoint only its id. The devices supply the rest.
import { findProtected } from "@/lib/db/accounts/protected-devices";
import { followContent } from "@/lib/db/cases/case-summary";
import { deviceIdsByName } from "@/lib/db/devices/device-names";
import { findDevices } from "@/lib/db/devices/devices";
import { fromJson, inBatches } from "@/lib/db/engine/columns";
import type { Db, Transaction } from "@/lib/db/engine/database";
import { namelessIncidents } from "@/lib/db/incidents/device-incidents";
import { saveIncidents } from "@/lib/db/incidents/incidents";
import { findRecords } from "@/lib/db/sync/mirror-records";
import { bumpRevision } from "@/lib/db/sync/revisions";
import type { Entity, MirroredIncident } from "@/lib/model/incidents/incident";
import { incidentList } from "@/lib/model/incidents/incident-list";
import { clockActor } from "@/lib/model/people/actor";
import { readIncident } from "@/lib/upstream/incidents/read-incident";
import { anyObject } from "@/lib/upstream/lenient";

export async function saveWithHostNames(
  trx: Transaction,
  account: string,
  incidents: readonly MirroredIncident[],
  readAt: number,
): Promise<void> {
  const devices = await findDevices(
    trx,
    account,
    incidents.flatMap(({ unnamedDeviceIds }) => unnamedDeviceIds),
  );
  const named = incidents.map((incident) => {
    const names = incident.unnamedDeviceIds.flatMap((id) => devices.get(id)?.hostName ?? []);
    return { ...incident, hosts: [...new Set([...incident.hosts, ...names])] };
  });
  await saveIncidents(trx, account, named, readAt);
}

/** For incidents that were read before their devices were. */
export async function nameIncidentsOf(
  trx: Transaction,
  account: string,
  deviceIds: string[],
): Promise<void> {
  for (const ids of inBatches(await namelessIncidents(trx, account, deviceIds), 100)) {
    const records = await findRecords(trx, { account, resource: incidentList.name }, ids);
    const incidents = records.map(({ id, raw }) =>
      readIncident({ account, id }, fromJson(anyObject, raw)),
    );
    const readAt = Math.max(...records.map((record) => record.readAt));
    await saveWithHostNames(trx, account, incidents, readAt);
    await bumpRevision(trx, account, incidentList.name);
    await followContent(trx, account, ids, { at: readAt, by: clockActor, backfill: false });
  }
}

/** Nothing promises that an entity's id is its device's. A name that only one device has is a likely match. */
export async function withDevices(
  db: Db,
  account: string,
  entities: Entity[],
  now: number,
): Promise<Entity[]> {
  const endpoints = entities.filter(({ type }) => type === "endpoint");
  const byId = await findDevices(db, account, [...new Set(endpoints.map(({ id }) => id))]);
  const names = endpoints.flatMap(({ id, name }) => (byId.has(id) ? [] : (name ?? [])));
  const idsByName = await deviceIdsByName(db, account, names);
  const sameName = await findDevices(db, account, [...idsByName.values()]);
  const protectedIds = await findProtected(db, account, [...byId.keys(), ...sameName.keys()], now);
  return entities.map((entity): Entity => {
    if (entity.type !== "endpoint") return entity;
    const sure = byId.get(entity.id);
    const found = sure ?? sameName.get(idsByName.get(entity.name ?? "") ?? "");
    if (!found) return entity;
    const { id, hostName, type, isolation } = found;
    const isProtected = protectedIds.has(id);
    return {
      ...entity,
      name: entity.name ?? hostName,
      device: { id, hostName, type, isProtected, isolation, match: sure ? "id" : "name" },
    };
  });
}
