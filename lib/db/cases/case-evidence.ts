// What the mirror holds about a case besides its incidents' rows. Each is one query.
import { sql } from "kysely";
import { fromJson, keyOf } from "@/lib/db/engine/columns";
import type { Db } from "@/lib/db/engine/database";
import { action, type Action } from "@/lib/model/actions/action";
import { securityEvent, type SecurityEvent } from "@/lib/model/events/event";
import type { RecordKey } from "@/lib/model/lists/list";

interface NamedValue {
  incident: string;
  field: "user" | "address";
  label: string;
}

/** The users and addresses that its incidents name. A term with no label is a short form. */
export async function namedValues(db: Db, { account, id }: RecordKey): Promise<NamedValue[]> {
  const { rows } = await sql<NamedValue>`
    select term.id as incident, term.field, term.label
    from "caseIncidents" as member cross join "incidentTerms" as term
    where member.account = ${account} and member."caseId" = ${id}
      and term.account = member.account and term.id = member.id
      and term.field in ('address', 'user') and term.label is not null
    order by term.label`.execute(db);
  return rows;
}

/** The response actions of its incidents, whoever requested them. */
export async function caseActions(db: Db, { account, id }: RecordKey): Promise<Action[]> {
  const { rows } = await sql<{ item: string }>`
    select item from "caseIncidents" as member cross join actions
    where member.account = ${account} and member."caseId" = ${id}
      and actions.account = member.account and actions."incidentId" = member.id`.execute(db);
  return rows.map(({ item }) => fromJson(action, item));
}

export async function blockedAmong(
  db: Db,
  account: string,
  addresses: readonly string[],
): Promise<Set<string>> {
  if (addresses.length === 0) return new Set();
  const rows = await db
    .selectFrom("blockedAddresses")
    .select("id")
    .where((where) => where.and({ account, state: "blocked" }))
    .where("id", "in", addresses)
    .execute();
  return new Set(rows.map(({ id }) => id));
}

/** The first events on these devices in a period, oldest first. */
export async function eventsOn(
  db: Db,
  account: string,
  deviceIds: readonly string[],
  { from, to, limit }: { from: number; to: number; limit: number },
): Promise<SecurityEvent[]> {
  if (deviceIds.length === 0) return [];
  const rows = await db
    .selectFrom("events")
    .select("item")
    // As expressions, or SQLite walks the whole account or period and not these devices.
    .where(sql`account || ''`, "=", account)
    .where("deviceKey", "in", deviceIds.map(keyOf))
    .where(sql<boolean>`"timeKey" + 0 between ${from} and ${to}`)
    .orderBy(sql`"timeKey" + 0`)
    .orderBy("id")
    .limit(limit)
    .execute();
  return rows.map(({ item }) => fromJson(securityEvent, item));
}
