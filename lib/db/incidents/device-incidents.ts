// The join between the two services: an incident's endpoint and a device that has its id or its name.
import { sql, type RawBuilder } from "kysely";
import { inBatches, keyOf, readInBatches } from "@/lib/db/engine/columns";
import type { Db } from "@/lib/db/engine/database";
import type { Predicate } from "@/lib/db/lists/source";
import type { Device } from "@/lib/model/devices/device";
import type { Severity } from "@/lib/model/incidents/incident";
import { domainKey, namesUser, type Logon } from "@/lib/model/investigation/name-matching";

type NamedDevice = Pick<Device, "id" | "hostName" | "domain">;

const ofSameIncident = (alias: string): Predicate =>
  sql`${sql.id(alias)}.account = term.account and ${sql.id(alias)}.id = term.id`;

const endpoints = sql`select 1 from "incidentTerms" as endpoint
  where ${ofSameIncident("endpoint")} and endpoint.field = 'device'`;
// Here and below, `account || ''` keeps SQLite from walking a whole account by its primary key.
const itsDevice = sql`select 1 from devices as known
  where known."idKey" = endpoint.value and known.account || '' = endpoint.account`;

/**
 * Whether a device id takes precedence over the host name `term`. It does if the incident names by
 * id a device with that name, or if every endpoint is a known device (one may have been renamed
 * since).
 */
export const isOutranked: Predicate = sql`(
  exists (${endpoints} and exists (${itsDevice} and
    substr(term.value || '.', 1, length(known."hostKey") + 1) = known."hostKey" || '.'))
  or (exists (${endpoints}) and not exists (${endpoints} and not exists (${itsDevice}))))`;

// Each begins with a dot.
const spelledDomain = sql`substr(spelled.value, length(term.value) + 1)`;
const deviceDomain = sql`('.' || device."domainKey")`;

function isPartOf(whole: RawBuilder<unknown>, part: RawBuilder<unknown>): Predicate {
  const toLastDot = sql`rtrim(${part}, replace(${part}, '.', ''))`;
  const withoutEnding = sql`coalesce(nullif(${toLastDot}, '.'), ${part} || '.')`;
  return sql`replace(${whole} || '.', ${withoutEnding}, '') <> ${whole} || '.'`;
}

/** `domainsAgree` in SQL. A term with no label is the first part of a name that has a domain. */
const isInItsDomain: Predicate = sql`(term.label is not null or device."domainKey" = '' or exists (
  select 1 from "incidentTerms" as spelled
  where ${ofSameIncident("spelled")} and spelled.field = 'host'
    and substr(spelled.value, 1, length(term.value) + 1) = term.value || '.'
    and (${isPartOf(spelledDomain, deviceDomain)} or ${isPartOf(deviceDomain, spelledDomain)})))`;

/** Whether `term`, one of an incident's, is likely to mean `device` by its name. */
export const namesDevice: Predicate = sql`(term.field = 'host' and term.value = device."hostKey"
  and term.account || '' = device.account and ${isInItsDomain} and not ${isOutranked})`;

/** The incidents on each of `devices`, a table or a subquery, as `account`, `id` and `device`. */
function incidentsOn(devices: RawBuilder<unknown>): RawBuilder<unknown> {
  const joined = sql`select term.account, term.id, device.id as device
    from ${devices} as device cross join "incidentTerms" as term`;
  return sql`${joined}
    where term.field = 'device' and term.value = device."idKey" and term.account = device.account
    union ${joined} where ${namesDevice}`;
}

/** Uses the given devices instead of stored rows, since the mirror may lack one that was just read. */
function given(account: string, devices: readonly NamedDevice[]): RawBuilder<unknown> {
  const rows = devices.map(
    ({ id, hostName, domain }) =>
      sql`(${account}, ${id}, ${keyOf(id)}, ${keyOf(hostName)}, ${domainKey(domain)})`,
  );
  return sql`(select column1 as account, column2 as id, column3 as "idKey", column4 as "hostKey",
    column5 as "domainKey" from (values ${sql.join(rows)}) as given)`;
}

export function incidentIdsOn(account: string, device: NamedDevice): Predicate {
  return sql`select id from (${incidentsOn(given(account, [device]))}) as tie`;
}

/** The incidents on the devices for which `test` holds on `chosen."idKey"`. */
export function isOnDevice(test: Predicate): Predicate {
  const devices = sql`(select * from devices as chosen where ${test})`;
  return sql`(account, id) in (select account, id from (${incidentsOn(devices)}) as tie)`;
}

/** The key and spelling of each endpoint's id, for these incidents. */
export function deviceTermsOf(
  db: Db,
  account: string,
  ids: readonly string[],
): Promise<{ id: string; value: string; label: string | null }[]> {
  return readInBatches(ids, (batch) =>
    db
      .selectFrom("incidentTerms")
      .select(["id", "value", "label"])
      .where("account", "=", account)
      .where("id", "in", batch)
      .where(sql`field || ''`, "=", "device"),
  );
}

export interface IncidentOfUser {
  id: string;
  severity: Severity;
  /** Empty if it is in no case. */
  caseId: string;
}

interface OpenIncident extends IncidentOfUser {
  device: string;
  firstSeenAt: number;
}

async function openIncidentsOn(
  db: Db,
  account: string,
  devices: readonly NamedDevice[],
): Promise<OpenIncident[]> {
  const batches: OpenIncident[][] = [];
  for (const batch of inBatches(devices, 200)) {
    const { rows } = await sql<OpenIncident>`
      select tie.device, tie.id, incidents.severity, incidents."caseId", triage."firstSeenAt"
      from (${incidentsOn(given(account, batch))}) as tie
      cross join incidents cross join "incidentTriage" as triage
      where incidents.account = tie.account and incidents.id = tie.id
        and triage.account = tie.account and triage.id = tie.id
        and incidents."statusKey" <> 'closed'`.execute(db);
    batches.push(rows);
  }
  return batches.flat();
}

/** For each device, when Parapet first saw each of its open incidents. */
export async function openIncidentTimes(
  db: Db,
  account: string,
  devices: readonly NamedDevice[],
): Promise<Map<string, number[]>> {
  const times = new Map(devices.map(({ id }) => [id, new Array<number>()]));
  for (const { device, firstSeenAt } of await openIncidentsOn(db, account, devices))
    times.get(device)?.push(firstSeenAt);
  return times;
}

/** All users of the incidents that have a user with one of these names, in any domain. */
function usersBeside(account: string, names: readonly string[]): RawBuilder<unknown> {
  return sql`select term.account, term.id, term.value
    from "incidentTerms" as named cross join "incidentTerms" as term
    where named.account = ${account} and named.field = 'user'
      and named.value in (${sql.join(names.map(keyOf))})
      and ${ofSameIncident("named")} and term.field = 'user' and term.label is not null`;
}

/** How the account's incidents spell the users of this name, and those who share an incident with one. */
export async function userSpellings(db: Db, account: string, name: string): Promise<string[]> {
  const { rows } = await sql<{ value: string }>`
    select distinct value from (${usersBeside(account, [name])}) as users order by value`.execute(
    db,
  );
  return rows.map(({ value }) => value);
}

/** Each open incident that names this user or one of these devices. */
export async function openIncidentsOfUser(
  db: Db,
  account: string,
  logons: readonly Logon[],
  devices: readonly NamedDevice[],
): Promise<IncidentOfUser[]> {
  const names = logons.map(({ name }) => name);
  const { rows } = await sql<IncidentOfUser & { value: string }>`
    select users.id, users.value, incidents.severity, incidents."caseId"
    from (${usersBeside(account, names)}) as users cross join incidents
    where incidents.account = users.account and incidents.id = users.id
      and incidents."statusKey" <> 'closed'`.execute(db);
  const candidates = new Map<string, IncidentOfUser & { users: string[] }>();
  for (const { id, value, severity, caseId } of rows) {
    const incident = candidates.get(id) ?? { id, severity, caseId, users: [] };
    incident.users.push(value);
    candidates.set(id, incident);
  }
  const found = [
    ...[...candidates.values()].filter(({ users }) => namesUser(users, logons)),
    ...(await openIncidentsOn(db, account, devices)),
  ];
  return [
    ...new Map(found.map(({ id, severity, caseId }) => [id, { id, severity, caseId }])).values(),
  ];
}

/** Incidents on these devices that name no host at all. */
export async function namelessIncidents(
  db: Db,
  account: string,
  deviceIds: string[],
): Promise<string[]> {
  if (deviceIds.length === 0) return [];
  // A cross join keeps SQLite from starting at the account's incidents.
  const { rows } = await sql<{ id: string }>`
    select distinct term.id from "incidentTerms" as term cross join incidents
    where term.field = 'device' and term.value in (${sql.join(deviceIds.map(keyOf))})
      and term.account || '' = ${account} and ${ofSameIncident("incidents")}
      and incidents."hostKey" = '' and incidents.gone = 0`.execute(db);
  return rows.map(({ id }) => id);
}
