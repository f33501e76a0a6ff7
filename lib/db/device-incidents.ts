// The join between the two services: an incident's endpoint and a device that has its id or its name.
import type { Device } from "@/lib/model/device";
import type { Severity } from "@/lib/model/incident";
import { inBatches, keyOf } from "./columns";
import type { Db } from "./engines";

/** For each device, when Parapet first saw each of its open incidents. */
export async function openIncidentTimes(
  db: Db,
  account: string,
  devices: readonly Pick<Device, "id" | "hostName">[],
): Promise<Map<string, number[]>> {
  const times = new Map<string, number[]>();
  for (const batch of inBatches(devices, 200)) {
    const keys = batch.map(({ id, hostName }) => ({
      id,
      device: keyOf(id),
      host: keyOf(hostName),
    }));
    const rows = await db
      .selectFrom("incidentTerms as term")
      .innerJoin("incidents", (join) =>
        join.onRef("incidents.account", "=", "term.account").onRef("incidents.id", "=", "term.id"),
      )
      .innerJoin("incidentTriage as triage", (join) =>
        join.onRef("triage.account", "=", "term.account").onRef("triage.id", "=", "term.id"),
      )
      .select(["term.field", "term.value", "incidents.id", "triage.firstSeenAt"])
      .where("term.account", "=", account)
      .where("term.field", "in", ["device", "host"])
      .where(
        "term.value",
        "in",
        keys.flatMap(({ device, host }) => [device, host]),
      )
      .where("incidents.statusKey", "<>", "closed")
      .execute();
    const byTerm = new Map<string, [incident: string, firstSeenAt: number][]>();
    for (const { field, value, id, firstSeenAt } of rows) {
      const incidents = byTerm.get(`${field}:${value}`) ?? [];
      incidents.push([id, firstSeenAt]);
      byTerm.set(`${field}:${value}`, incidents);
    }
    for (const { id, device, host } of keys) {
      const own = [`device:${device}`, `host:${host}`].flatMap((term) => byTerm.get(term) ?? []);
      times.set(id, [...new Map(own).values()]);
    }
  }
  return times;
}

/** Of each open incident that names this user, or one of these devices. */
export async function openIncidentSeverities(
  db: Db,
  account: string,
  userSpellings: readonly string[],
  devices: readonly Pick<Device, "id" | "hostName">[],
): Promise<Severity[]> {
  const terms = [
    ["user", userSpellings],
    ["device", devices.map(({ id }) => id)],
    ["host", devices.map(({ hostName }) => hostName)],
  ] as const;
  const found = new Map<string, Severity>();
  for (const [field, values] of terms) {
    for (const batch of inBatches(values)) {
      const naming = db
        .selectFrom("incidentTerms")
        .select("id")
        .where((where) => where.and({ account, field }))
        .where("value", "in", batch.map(keyOf));
      const rows = await db
        .selectFrom("incidents")
        .select(["id", "severity"])
        .where("account", "=", account)
        .where("id", "in", naming)
        .where("statusKey", "<>", "closed")
        .execute();
      for (const { id, severity } of rows) found.set(id, severity);
    }
  }
  return [...found.values()];
}

/** Incidents on these devices that name no host at all. */
export async function namelessIncidents(
  db: Db,
  account: string,
  deviceIds: string[],
): Promise<string[]> {
  if (deviceIds.length === 0) return [];
  const rows = await db
    .selectFrom("incidentTerms as term")
    .innerJoin("incidents", (join) =>
      join.onRef("incidents.account", "=", "term.account").onRef("incidents.id", "=", "term.id"),
    )
    .select("incidents.id")
    .distinct()
    .where("term.account", "=", account)
    .where("term.field", "=", "device")
    .where("term.value", "in", deviceIds.map(keyOf))
    .where("incidents.hostKey", "=", "")
    .where("incidents.gone", "=", 0)
    .execute();
  return rows.map(({ id }) => id);
}
