// The four kinds of entry on a device's timeline. Each is sorted by time, then id, descending.
import { sql } from "kysely";
import { fromJson, keyOf } from "@/lib/db/engine/columns";
import type { Db } from "@/lib/db/engine/database";
import { incidentIdsOn } from "@/lib/db/incidents/device-incidents";
import { toIncident } from "@/lib/db/incidents/incident-list";
import type { Predicate } from "@/lib/db/lists/source";
import { toSpec, visibleOperations } from "@/lib/db/operations/operation-list";
import { rulesOfOperations } from "@/lib/db/rules/rules";
import type { Device } from "@/lib/model/devices/device";
import { securityEvent } from "@/lib/model/events/event";
import { titleOnDevice, type DeviceEntry } from "@/lib/model/investigation/device-timeline";
import type { StepSpec } from "@/lib/model/operations/operation";
import { stepsOf } from "@/lib/model/operations/operation-steps";
import type { AccountScope } from "@/lib/model/people/people";
import { toIso } from "@/lib/model/time/time";

/** Entries before `time`, plus those exactly at `time` with an id below `id` (or `all` of them). */
export interface TimelineRange {
  before: { time: number; id: string; all: boolean } | undefined;
  limit: number;
}

/** `time` is the sort key: the entry's own time, if it has one. */
export interface PositionedEntry {
  time: number;
  entry: DeviceEntry;
}

type Subject = Pick<Device, "account" | "id" | "hostName" | "domain">;

function within({ before }: TimelineRange): Predicate {
  if (!before) return sql`true`;
  const time = sql`cast(${before.time} as bigint)`;
  return before.all ? sql`"timeKey" <= ${time}` : sql`("timeKey", id) < (${time}, ${before.id})`;
}

function incidentsWithId(account: string, deviceId: string): Predicate {
  return sql`select id from "incidentTerms"
    where field = 'device' and value = ${keyOf(deviceId)} and account = ${account}`;
}

export async function incidentEntries(
  db: Db,
  device: Subject,
  stretch: TimelineRange,
): Promise<PositionedEntry[]> {
  const { account } = device;
  const rows = await db
    .selectFrom("incidents")
    .selectAll()
    .where("account", "=", account)
    .where(sql<boolean>`id in (${incidentIdsOn(account, device)})`)
    .where(within(stretch))
    // The sum keeps SQLite from walking every incident in the order of time.
    .orderBy(sql`"timeKey" + 0`, "desc")
    .orderBy("id", "desc")
    .limit(stretch.limit)
    .execute();
  return rows.map((row) => {
    const incident = toIncident(row);
    const timestamp = incident.timestamp ?? incident.lastUpdateTime;
    return { time: row.timeKey, entry: { kind: "incident", id: row.id, timestamp, incident } };
  });
}

export async function eventEntries(
  db: Db,
  device: Subject,
  stretch: TimelineRange,
): Promise<PositionedEntry[]> {
  const rows = await db
    .selectFrom("events")
    .select(["id", "timeKey", "item"])
    .where("account", "=", device.account)
    .where("deviceKey", "in", [keyOf(device.id), ""])
    .where((where) => where("deviceKey", "<>", "").or("hostKey", "=", keyOf(device.hostName)))
    .where(within(stretch))
    .orderBy(sql`"timeKey" + 0`, "desc")
    .orderBy("id", "desc")
    .limit(stretch.limit)
    .execute();
  return rows.map(({ id, timeKey, item }) => {
    const event = fromJson(securityEvent, item);
    return { time: timeKey, entry: { kind: "event", id, timestamp: event.timestamp, event } };
  });
}

/** The target id that stands for this device in a step. An action's target is its incident. */
function targetIn(spec: StepSpec, deviceId: string): string | null {
  if (spec.kind === "setStatus" || spec.kind === "assign") return null;
  if (spec.kind !== "action") return deviceId;
  return spec.options.entityId === deviceId ? spec.options.incidentId : null;
}

function isWithin({ before }: TimelineRange, time: number, id: string): boolean {
  return !before || time < before.time || (time === before.time && (before.all || id < before.id));
}

/**
 * Either scans or all other kinds. Each step of an operation is an entry, with its outcome on this
 * device.
 */
export async function operationEntries(
  db: Db,
  scope: AccountScope,
  { account, id: deviceId }: Subject,
  kind: "operation" | "scan",
  stretch: TimelineRange,
): Promise<PositionedEntry[]> {
  const operations = await db
    .selectFrom("operations as listed")
    .select(["id", "kind", "options", "state", "reason", "requestedBy", "requestedAt"])
    .where(
      sql<boolean>`id in (select id from "operationTerms" where field = 'target' and value in (
        select ${keyOf(deviceId)} union all select "idKey" from incidents
        where account = ${account} and id in (${incidentsWithId(account, deviceId)})))`,
    )
    .where("kind", "not in", ["setStatus", "assign"])
    .where(visibleOperations({ scope, only: account }))
    .execute();
  const steps = operations
    .flatMap((operation) =>
      stepsOf(toSpec(operation)).map((step, index) => {
        const id = `${operation.id}.${index}`;
        return { ...step, id, time: operation.requestedAt, operation };
      }),
    )
    .filter(({ spec }) => (spec.kind === "scan") === (kind === "scan"))
    .filter(({ time, id }) => isWithin(stretch, time, id))
    .sort((one, other) => other.time - one.time || (one.id < other.id ? 1 : -1));

  const rules = await rulesOfOperations(
    db,
    scope,
    operations.map(({ id }) => id),
  );

  // Targets have no index by device, so only those of the operations on this page are read.
  const found: PositionedEntry[] = [];
  for (const { id, time, operation, spec, from, to } of steps) {
    if (found.length === stretch.limit) break;
    const targetId = targetIn(spec, deviceId);
    if (targetId === null) continue;
    const target = await db
      .selectFrom("operationTargets")
      .select(["outcome", "detail", "taskId"])
      .where((where) => where.and({ operationId: operation.id, account, id: targetId }))
      .where((where) => where.between("position", from, to - 1))
      .executeTakeFirst();
    if (!target) continue;
    const { state, reason, requestedBy } = operation;
    const facts = { id: operation.id, state, reason, requestedBy, rule: rules.get(operation.id) };
    const title = titleOnDevice(spec);
    found.push({
      time,
      entry: { kind, id, timestamp: toIso(time), title, operation: facts, ...target },
    });
  }
  return found;
}
