// Stores the past that the `demo` command makes up.
import { readProfile } from "@/lib/db/accounts/profiles";
import { logCaseChange, updateCaseRow } from "@/lib/db/cases/case-summary";
import { openCase } from "@/lib/db/cases/case-writes";
import { keyOf } from "@/lib/db/engine/columns";
import { inTransaction, type Transaction } from "@/lib/db/engine/database";
import { saveEvents } from "@/lib/db/events/events";
import { saveClocks } from "@/lib/db/incidents/clock-rows";
import {
  eventsBefore,
  hasCase,
  pastIncidents,
  setPastTriage,
  type PastIncident,
} from "@/lib/db/reports/demo-history";
import { saveSnapshots } from "@/lib/db/reports/snapshots";
import { syncStateOf, updateSyncState } from "@/lib/db/sync/sync-states";
import type { SecurityEvent } from "@/lib/model/events/event";
import type { ClockSettings, IncidentClock } from "@/lib/model/incidents/clock";
import type { Disposition } from "@/lib/model/incidents/incident";
import { personActor } from "@/lib/model/people/actor";
import { problem } from "@/lib/model/problem";
import type { StoredSnapshot } from "@/lib/model/reports/snapshot";
import type { TrendDay } from "@/lib/model/risk/risk";
import { DAY } from "@/lib/model/time/time";
import type { Services } from "@/lib/server/core/services";
import { ownMemory } from "@/lib/server/core/sync/full-pass";
import { mirrorLock } from "@/lib/server/core/sync/resource";
import { eventMemory, mirroredEvents } from "@/lib/server/events/mirror";
import { riskTrend } from "@/lib/server/risk/mirror";
import { snapshotOfToday } from "./snapshots";
import { asCustomer, sourcesOf } from "./sources";

export interface Present {
  settings: ClockSettings;
  today: StoredSnapshot;
  trend: TrendDay[];
  incidents: PastIncident[];
  /** Without the last day's, among which are the attacks. */
  events: SecurityEvent[];
}

export interface Handling {
  id: string;
  clock: IncidentClock;
  assignee: string | null;
  disposition: Disposition;
}

export interface Past {
  snapshots: StoredSnapshot[];
  handlings: Handling[];
  events: { since: number; items: SecurityEvent[] };
  cases: { ids: string[]; by: string; openedAt: number; closedAt: number }[];
}

/** Null until the account has been read, and its open case has got its number. */
export async function presentOf(services: Services, account: string): Promise<Present | null> {
  const { db } = services;
  const sources = Object.values(await sourcesOf(services, account));
  if (sources.some(({ readAt }) => readAt === null) || !(await hasCase(db, account))) return null;
  const { values } = await riskTrend.stored(asCustomer(services, account), { account });
  const trend = values.get(account);
  if (!trend) return null;
  const settings = await readProfile(db, account);
  const today = await snapshotOfToday(services, account, settings.timeZone);
  const events = await eventsBefore(db, account, services.now() - DAY);
  return { settings, today, trend, incidents: await pastIncidents(db, account), events };
}

async function addClosedCase(
  trx: Transaction,
  account: string,
  { ids, by, openedAt, closedAt }: Past["cases"][number],
): Promise<void> {
  const change = { at: openedAt, by: personActor(by), backfill: true };
  const members = ids.map((id) => ({ id, because: [{ kind: "person" as const, value: by }] }));
  const opened = await openCase(trx, account, { members }, change);
  const disposition = "truePositive";
  const closed = await updateCaseRow(trx, opened, {
    status: "closed",
    disposition,
    assignee: by,
    assigneeKey: keyOf(by),
    acknowledgedAt: openedAt,
    acknowledgedBy: by,
    closedAt,
    closedBy: by,
  });
  logCaseChange(trx, closed, "case.closed", { ...change, at: closedAt }, { disposition });
}

async function addEvents(
  trx: Transaction,
  account: string,
  { since, items }: Past["events"],
): Promise<void> {
  await saveEvents(trx, account, items);
  const key = { account, resource: mirroredEvents.name, part: "pass" } as const;
  const own = { ...eventMemory.parse(ownMemory(await syncStateOf(trx, key))), since };
  await updateSyncState(trx, key, { memory: JSON.stringify({ own }) });
}

export async function storePast(services: Services, account: string, past: Past): Promise<void> {
  if (!services.demo) throw problem(404, "Only the demo can be given a past.");
  const alike = new Map<string, Handling & { ids: string[] }>();
  for (const handling of past.handlings) {
    const key = `${String(handling.assignee)} ${handling.disposition}`;
    const group = alike.get(key) ?? { ...handling, ids: [] };
    group.ids.push(handling.id);
    alike.set(key, group);
  }
  await inTransaction(services.db, mirrorLock(account), async (trx) => {
    await saveSnapshots(trx, account, past.snapshots);
    for (const { ids, assignee, disposition } of alike.values())
      await setPastTriage(trx, account, ids, { assignee, disposition });
    const clocks = new Map(past.handlings.map(({ id, clock }) => [id, clock]));
    await saveClocks(trx, account, clocks, services.now());
    await addEvents(trx, account, past.events);
    for (const one of past.cases) await addClosedCase(trx, account, one);
  });
}
