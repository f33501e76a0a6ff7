// What a contain rule needs to know of devices, and of what has been done to them.
import { sql } from "kysely";
import { z } from "zod";
import { findProtected } from "@/lib/db/accounts/protected-devices";
import { deviceIdsByName } from "@/lib/db/devices/device-names";
import { fromJson, keyOf, readInBatches, rowsByIds } from "@/lib/db/engine/columns";
import type { Db } from "@/lib/db/engine/database";
import { deviceTermsOf } from "@/lib/db/incidents/device-incidents";
import { isCutOff } from "@/lib/model/devices/device";
import type { RecordKey } from "@/lib/model/lists/list";
import { deviceClass, SEND_WITHIN, subjectKey } from "@/lib/model/operations/operation-rules";
import { CAP_PERIOD, RELEASE_HOLDS, type DeviceFacts } from "@/lib/model/rules/guards";

export interface IncidentDevice extends Omit<DeviceFacts, "released"> {
  id: string;
  hostName: string;
}

interface Known {
  id: string;
  idKey: string;
  type: string;
  isolation: string;
  hostName: string;
}

async function knownDevices(db: Db, account: string, keys: string[]): Promise<Map<string, Known>> {
  const hostName = sql<string>`coalesce((select label from "deviceTerms" as term
    where term.account = devices.account and term.id = devices.id and term.field = 'host'
      and term.value = devices."hostKey"), id)`;
  const rows = await readInBatches([...new Set(keys)], (batch) =>
    db
      .selectFrom("devices")
      .select(["id", "idKey", "type", "isolation", hostName.as("hostName")])
      // As an expression, or SQLite walks the whole account by its primary key.
      .where(sql`account || ''`, "=", account)
      .where("idKey", "in", batch),
  );
  return new Map(rows.map((row) => [row.idKey, row]));
}

async function hostsOfIncidents(
  db: Db,
  account: string,
  ids: readonly string[],
): Promise<Map<string, string[]>> {
  const rows = await readInBatches([...new Set(ids)], (batch) =>
    db
      .selectFrom("incidents")
      .select(["id", "hosts"])
      .where("account", "=", account)
      .where("id", "in", batch),
  );
  return new Map(rows.map(({ id, hosts }) => [id, fromJson(z.array(z.string()), hosts)]));
}

/** By incident, its own devices. An endpoint that the inventory lacks is tried by its name. */
export async function devicesOfIncidents(
  db: Db,
  account: string,
  ids: readonly string[],
  now: number,
): Promise<Map<string, IncidentDevice[]>> {
  const endpoints = await deviceTermsOf(db, account, ids);
  const byId = await knownDevices(
    db,
    account,
    endpoints.map(({ value }) => value),
  );
  const strangers = endpoints.filter(({ value }) => !byId.has(value));
  const hostsOf = await hostsOfIncidents(
    db,
    account,
    strangers.map(({ id }) => id),
  );
  const idsByName = await deviceIdsByName(db, account, [...hostsOf.values()].flat());
  const byName = await knownDevices(db, account, Array.from(idsByName.values(), keyOf));
  const knownIds = [...byId.values(), ...byName.values()].map(({ id }) => id);
  const protectedIds = await findProtected(db, account, knownIds, now);

  const found = new Map(ids.map((id) => [id, new Map<string, IncidentDevice>()]));
  function add(
    incident: string,
    { id, hostName, type, isolation }: Omit<Known, "idKey">,
    byName: boolean,
  ): void {
    const devices = found.get(incident);
    if (!devices || devices.has(id)) return;
    const kind = deviceClass({ type, isProtected: protectedIds.has(id) });
    devices.set(id, { id, hostName, deviceClass: kind, byName, isolated: isCutOff({ isolation }) });
  }
  for (const { id, value } of endpoints) {
    const device = byId.get(value);
    if (device) add(id, device, false);
  }
  // Each device that an incident only names stands for one of its unknown endpoints.
  const onlyNamed = new Map(
    Array.from(hostsOf, ([incident, hosts]) => {
      const named = hosts.flatMap((host) => byName.get(keyOf(idsByName.get(host))) ?? []);
      return [incident, new Set(named.filter(({ id }) => !found.get(incident)?.has(id))).values()];
    }),
  );
  for (const { id: incident, label, value } of strangers) {
    const named = onlyNamed.get(incident)?.next().value;
    const hosts = hostsOf.get(incident) ?? [];
    const id = label ?? value;
    const hostName = (hosts.length === 1 && hosts[0]) || id;
    add(
      incident,
      named ?? { id, hostName, type: "unknown", isolation: "unknown" },
      named !== undefined,
    );
  }
  return new Map(Array.from(found, ([id, devices]) => [id, [...devices.values()]]));
}

export interface RecentWork {
  /** Set if the latest command has not been confirmed, so that the inventory cannot know of it. */
  isolated?: boolean;
  released: boolean;
  /** Its place in a rule's request that waits for approval. */
  waiting?: { operationId: string; position: number };
}

/** By device, for each of these. */
export async function recentWork(
  db: Db,
  account: string,
  ids: readonly string[],
  now: number,
): Promise<Map<string, RecentWork>> {
  const since = now - RELEASE_HOLDS;
  const work = new Map(
    ids.map((id): [string, RecentWork] => [subjectKey("isolation", id), { released: false }]),
  );
  for (const { id, at } of await rowsByIds(db, "deviceReleases", account, ids))
    work.set(subjectKey("isolation", id), { released: at > since });
  const releases = sql<number>`case when kind = 'release'
    or (kind = 'action' and options like '%"command":"unIsolate"%') then 1 else 0 end`;
  const targets = await readInBatches([...work.keys()], (batch) =>
    db
      .selectFrom("operationTargets as target")
      .innerJoin("operations", "operations.id", "target.operationId")
      .select([
        "subject",
        "operationId",
        "position",
        "outcome",
        "state",
        "ruleId",
        releases.as("releases"),
      ])
      .where("target.account", "=", account)
      .where("subject", "in", batch)
      .where("outcome", "not in", ["failed", "cancelled"])
      .where((where) => where.or([where("sentAt", ">", since), where("outcome", "=", "pending")]))
      .orderBy("sequence"),
  );
  for (const { subject, operationId, position, outcome, state, ruleId, releases } of targets) {
    const device = work.get(subject ?? "");
    if (!device) continue;
    if (state === "awaitingApproval") {
      if (ruleId !== null) device.waiting = { operationId, position };
      continue;
    }
    device.released ||= releases === 1;
    if (["pending", "sending", "sent"].includes(outcome)) device.isolated = releases === 0;
    else delete device.isolated;
  }
  return new Map(
    ids.map((id) => [id, work.get(subjectKey("isolation", id)) ?? { released: false }]),
  );
}

/** What rules have isolated unasked in the cap's period, or are about to, in all accounts. */
export function cappedIsolations(db: Db, now: number): Promise<RecordKey[]> {
  return db
    .selectFrom("operationTargets")
    .select(["account", "id"])
    .where(
      "operationId",
      "in",
      db
        .selectFrom("operations")
        .select("id")
        .where("ruleId", "is not", null)
        .where("kind", "=", "contain")
        .where("requestedAt", ">", now - CAP_PERIOD - SEND_WITHIN)
        .where("approvalReason", "is", null),
    )
    .where("subject", "is not", null)
    .where("outcome", "not in", ["failed", "cancelled"])
    .where(sql`coalesce("sentAt", ${now})`, ">", now - CAP_PERIOD)
    .execute();
}
