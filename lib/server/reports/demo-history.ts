// Stores the past that the `demo` command makes up.
import { readProfile } from "@/lib/db/accounts/profiles";
import { logCaseChange, updateCaseRow } from "@/lib/db/cases/case-summary";
import { openCase } from "@/lib/db/cases/case-writes";
import { keyOf } from "@/lib/db/engine/columns";
import { inTransaction, type Transaction } from "@/lib/db/engine/database";
import { saveClocks } from "@/lib/db/incidents/clock-rows";
import {
  hasCase,
  pastIncidents,
  setPastTriage,
  type PastIncident,
} from "@/lib/db/reports/demo-history";
import { saveSnapshots } from "@/lib/db/reports/snapshots";
import type { ClockSettings, IncidentClock } from "@/lib/model/incidents/clock";
import type { Disposition } from "@/lib/model/incidents/incident";
import { personActor } from "@/lib/model/people/actor";
import { problem } from "@/lib/model/problem";
import type { StoredSnapshot } from "@/lib/model/reports/snapshot";
import type { TrendDay } from "@/lib/model/risk/risk";
import type { Services } from "@/lib/server/core/services";
import { mirrorLock } from "@/lib/server/core/sync/resource";
import { riskTrend } from "@/lib/server/risk/mirror";
import { snapshotOfToday } from "./snapshots";
import { asCustomer, sourcesOf } from "./sources";

export interface Present {
  settings: ClockSettings;
  today: StoredSnapshot;
  trend: TrendDay[];
  incidents: PastIncident[];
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
  return { settings, today, trend, incidents: await pastIncidents(db, account) };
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
    for (const one of past.cases) await addClosedCase(trx, account, one);
  });
}
