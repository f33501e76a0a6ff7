// What grouping reads of incidents, cases and devices, and the incidents that wait for it.
import { sql } from "kysely";
import { z } from "zod";
import { deviceIdsByName } from "@/lib/db/devices/device-names";
import { upsert } from "@/lib/db/engine/bulk-writes";
import { fromJson, inBatches, readInBatches } from "@/lib/db/engine/columns";
import type { Db, Transaction } from "@/lib/db/engine/database";
import type { Tables } from "@/lib/db/tables";
import type { Inventory, KnownDevice } from "@/lib/model/cases/evidence";
import type { LinkedCase, LinkedIncident } from "@/lib/model/cases/grouping";
import { isSevere } from "@/lib/model/cases/link-rule";
import type { Observations } from "@/lib/model/cases/observations";
import type { Severity } from "@/lib/model/incidents/incident";
import { BY_RULE } from "@/lib/model/rules/rule-ref";
import { findCases, findRemovals, type CaseRow } from "./cases";

export interface IncidentState {
  id: string;
  /** When it was detected, or first seen if the vendor gave no time. */
  at: number;
  severity: Severity;
  /** Or closed by a rule, which is no judgement of it. */
  isOpen: boolean;
  caseId: string | null;
}

export async function statesOf(
  db: Db,
  account: string,
  ids: readonly string[],
): Promise<IncidentState[]> {
  const firstSeen = sql`(select "firstSeenAt" from "incidentTriage" as triage
    where triage.account = incidents.account and triage.id = incidents.id)`;
  const query = db
    .selectFrom("incidents")
    .select(["id", "severity", "statusKey", "closedByKey", "caseId"])
    .select(sql<number>`coalesce(nullif("timeKey", 0), ${firstSeen}, 0)`.as("at"))
    .where("account", "=", account);
  const rows = await readInBatches(ids, (batch) => query.where("id", "in", batch));
  return rows.map(({ statusKey, closedByKey, caseId, ...row }) => ({
    ...row,
    isOpen: statusKey !== "closed" || closedByKey === BY_RULE,
    caseId: caseId || null,
  }));
}

export async function linkedIncidents(
  db: Db,
  account: string,
  ids: readonly string[],
): Promise<LinkedIncident[]> {
  const removals = await findRemovals(db, account, ids);
  return (await statesOf(db, account, ids)).map(({ id, at, severity, caseId }) => ({
    id,
    at,
    caseId,
    isSevere: isSevere(severity),
    removedFrom: removals.get(id) ?? [],
  }));
}

/** These cases and all that continue them, oldest first. */
export async function linkedCases(
  db: Db,
  account: string,
  ids: readonly string[],
): Promise<LinkedCase[]> {
  if (ids.length === 0) return [];
  const { rows: chain } = await sql<{ id: string }>`
    with recursive chain as (
      select id from cases where account = ${account} and id in (${sql.join(ids)})
      union select cases.id from chain join cases on cases.account = ${account} and continues = chain.id
    ) select id from chain`.execute(db);
  const cases = await findCases(
    db,
    account,
    chain.map(({ id }) => id),
  );
  const { rows: removals } = await sql<{ now: string; before: string }>`
    select distinct member."caseId" as now, removal."caseId" as before
    from "caseRemovals" as removal cross join "caseIncidents" as member
    where removal.account = ${account} and member.account = removal.account
      and member.id = removal.id and member."caseId" <> removal."caseId"`.execute(db);
  const toLinked = (row: CaseRow): LinkedCase => ({
    id: row.id,
    isOpen: row.status === "open",
    assignee: row.assignee,
    incidentCount: row.incidentCount,
    firstAt: row.firstAt,
    lastAt: row.lastAt,
    continues: row.continues,
    removedFrom: removals.filter(({ now }) => now === row.id).map(({ before }) => before),
  });
  return [...cases.values()].sort((a, b) => a.number - b.number).map(toLinked);
}

const named = z.object({ hostName: z.string() });

type DeviceRow = KnownDevice & { addressKey: string; domainKey: string };

async function devicesBy(
  db: Db,
  account: string,
  column: "id" | "addressKey",
  values: readonly string[],
): Promise<DeviceRow[]> {
  const found: DeviceRow[] = [];
  for (const batch of inBatches([...new Set(values)])) {
    const rows = await db
      .selectFrom("devices")
      .select(["id", "addressKey", "domainKey", "item"])
      // As an expression, or SQLite walks the whole account by its primary key.
      .where(column === "id" ? "account" : sql`account || ''`, "=", account)
      .where(column, "in", batch)
      .execute();
    for (const { item, ...row } of rows) found.push({ ...row, ...fromJson(named, item) });
  }
  return found;
}

/** `isRead`: the account's devices have been read, so having none means that there are none. */
export async function inventoryFor(
  db: Db,
  account: string,
  observed: readonly Observations[],
  isRead: boolean,
): Promise<Inventory> {
  const endpoints = observed.flatMap((one) => one.endpoints);
  const valuesOf = (kind: string): string[] =>
    observed.flatMap(({ values }) => values.flatMap((one) => (one.kind === kind ? one.value : [])));
  const names = [...endpoints.flatMap(({ name }) => name ?? []), ...valuesOf("host")];
  const idsByName = await deviceIdsByName(db, account, [...new Set(names)]);
  const ids = [...endpoints.map(({ id }) => id), ...idsByName.values()];
  const byId = new Map((await devicesBy(db, account, "id", ids)).map((one) => [one.id, one]));
  const byAddress = new Map<string, KnownDevice[]>();
  for (const device of await devicesBy(db, account, "addressKey", valuesOf("address"))) {
    const holders = byAddress.get(device.addressKey) ?? [];
    holders.push(device);
    byAddress.set(device.addressKey, holders);
  }
  const byName = new Map<string, KnownDevice>();
  for (const [name, id] of idsByName) {
    const device = byId.get(id);
    if (device) byName.set(name, device);
  }
  const domains = await domainsOf(db, account);
  return { byId, byName, byAddress, domains, isAbsent: isRead && domains.length === 0 };
}

/** Steps through an index from one domain to the next. A device in none has the empty one. */
async function domainsOf(db: Db, account: string): Promise<string[]> {
  const first = sql`select min("domainKey") from devices where account = ${account}`;
  const { rows } = await sql<{ name: string }>`
    with recursive domains (name) as (
      select (${first})
      union all select (${first} and "domainKey" > name) from domains where name is not null
    ) select name from domains where name is not null`.execute(db);
  return rows.map(({ name }) => name);
}

type Ungrouped = Tables["ungroupedIncidents"];

/** One that waits as live stays so, since a case that it opens is news. */
export function postpone(trx: Transaction, rows: readonly Ungrouped[]): Promise<void> {
  return upsert(trx, "ungroupedIncidents", rows, {
    insertOnly: ["backfill"],
    alsoSet: ['backfill = "ungroupedIncidents".backfill * excluded.backfill'],
  });
}

export async function accountsWithUngrouped(db: Db): Promise<string[]> {
  const { rows } = await sql<{ id: string }>`select id from accounts
    where (select account from "ungroupedIncidents" where account = accounts.id limit 1) is not null`.execute(
    db,
  );
  return rows.map(({ id }) => id);
}

export async function oldestUngrouped(db: Db, account: string, limit: number): Promise<string[]> {
  const query = db.selectFrom("ungroupedIncidents").select("id").where("account", "=", account);
  return (await query.orderBy("at").orderBy("id").limit(limit).execute()).map(({ id }) => id);
}

export async function isAnyWaitingLive(
  db: Db,
  account: string,
  ids: readonly string[],
): Promise<boolean> {
  const row = await db
    .selectFrom("ungroupedIncidents")
    .select("id")
    .where((where) => where.and({ account, backfill: 0 }))
    .where("id", "in", ids)
    .executeTakeFirst();
  return row !== undefined;
}

export async function markGrouped(
  trx: Transaction,
  account: string,
  ids: readonly string[],
): Promise<void> {
  await trx
    .deleteFrom("ungroupedIncidents")
    .where("account", "=", account)
    .where("id", "in", ids)
    .execute();
}
