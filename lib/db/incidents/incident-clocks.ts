// What starts, stops and moves an incident's clocks. Call these under the mirror's lock.
import { isDeepStrictEqual } from "node:util";
import { readProfile } from "@/lib/db/accounts/profiles";
import { appendActivity } from "@/lib/db/activity/activity";
import { inBatches } from "@/lib/db/engine/columns";
import type { Transaction } from "@/lib/db/engine/database";
import { authorLabel, type NewIncidentEntry } from "@/lib/model/activity/activity";
import {
  meet,
  newClock,
  reopen,
  unreportedMisses,
  withDueTimes,
  withMissed,
  type Act,
  type ClockSettings,
  type IncidentClock,
  type Miss,
} from "@/lib/model/incidents/clock";
import type { Incident, IncidentDetail } from "@/lib/model/incidents/incident";
import type { RecordKey } from "@/lib/model/lists/list";
import { actorLabel, clockActor } from "@/lib/model/people/actor";
import { BY_RULE } from "@/lib/model/rules/rule-ref";
import { findClocks, idsOfRunningClocks, saveClocks } from "./clock-rows";
import { toIncident } from "./incident-list";

function missEntry(incident: Incident, missed: Miss, now: number): NewIncidentEntry {
  const { account, id, status, severity, threatScore, assignee, disposition, summary } = incident;
  return {
    account,
    subjectType: "incident",
    subjectId: id,
    kind: "incident.targetMissed",
    time: now,
    by: clockActor,
    backfill: false,
    facts: { status, severity, threatScore, assignee, disposition, summary, missed },
  };
}

interface Update {
  now: number;
  change: (clock: IncidentClock, incident: Incident, settings: ClockSettings) => IncidentClock;
  /** Only the job gives this. Without it, a target that has passed is left for the job to report. */
  isNews?: (id: string, dueAt: number) => boolean;
}

async function updateClocks(
  trx: Transaction,
  account: string,
  ids: readonly string[],
  { now, change, isNews }: Update,
): Promise<void> {
  if (ids.length === 0) return;
  const settings = await readProfile(trx, account);
  for (const batch of inBatches(ids)) {
    const stored = await findClocks(trx, account, batch);
    const rows = await trx
      .selectFrom("incidents")
      .selectAll()
      .where("account", "=", account)
      .where("id", "in", batch)
      .execute();
    const changed = new Map<string, IncidentClock>();
    const entries: NewIncidentEntry[] = [];
    for (const incident of rows.map(toIncident)) {
      const before = stored.get(incident.id) ?? newClock(null);
      let clock = change(before, incident, settings);
      for (const miss of unreportedMisses(clock, now)) {
        if (miss.isNews && !isNews) continue;
        clock = withMissed(clock, miss);
        const pages = miss.isNews && isNews?.(incident.id, miss.dueAt) === true;
        entries.push(missEntry(incident, { ...miss, isNews: pages }, now));
      }
      if (isNews || !isDeepStrictEqual(clock, before)) changed.set(incident.id, clock);
    }
    await saveClocks(trx, account, changed, now);
    appendActivity(trx, entries);
  }
}

/** Only a person changes a status to one of these at the vendor. */
export const showsAttention = (status: string): boolean => ["viewed", "closed"].includes(status);

function acknowledges({ kind, by, facts }: NewIncidentEntry): boolean {
  if (by.kind !== "vendor") return by.kind === "person";
  if (kind === "incident.commented") return true;
  const statusIsNew = kind === "incident.created" || facts.before?.status !== undefined;
  return statusIsNew && !facts.gone && showsAttention(facts.status);
}

const noLaterThan = (limit: number, time: string | null): number =>
  time === null ? limit : Math.min(limit, Date.parse(time));

function afterEntry(
  before: IncidentClock,
  entry: NewIncidentEntry,
  incident: Incident,
  settings: ClockSettings,
): IncidentClock {
  const { kind, by, facts, time } = entry;
  // A change at the vendor may be read long after it was made, as after an outage.
  const at =
    by.kind === "vendor" && !facts.gone ? noLaterThan(time, incident.lastUpdateTime) : time;
  const act = { at, by: facts.gone ? null : authorLabel(by) };
  const isNew = kind === "incident.created";

  let clock = isNew ? newClock(noLaterThan(time, incident.timestamp)) : before;
  if (kind === "incident.reopened") clock = reopen(clock, at);
  if (facts.before?.severity !== undefined) clock = { ...clock, quietUntil: 0 };
  clock = withDueTimes(clock, settings, facts.severity);
  if (acknowledges(entry)) clock = meet(clock, settings, "acknowledge", act);
  const closes = kind === "incident.closed" || (isNew && facts.status === "closed");
  return closes ? meet(clock, settings, "close", act) : clock;
}

/** Backfill starts no clock, so a first sync reads and writes nothing here. */
export function followChanges(
  trx: Transaction,
  account: string,
  entries: readonly NewIncidentEntry[],
): Promise<void> {
  const byIncident = new Map<string, NewIncidentEntry[]>();
  let now = 0;
  for (const entry of entries) {
    if (entry.backfill && ["incident.created", "incident.commented"].includes(entry.kind)) continue;
    byIncident.set(entry.subjectId, [...(byIncident.get(entry.subjectId) ?? []), entry]);
    now = Math.max(now, entry.time);
  }
  return updateClocks(trx, account, [...byIncident.keys()], {
    now,
    change: (stored, incident, settings) =>
      (byIncident.get(incident.id) ?? []).reduce(
        (clock, entry) => afterEntry(clock, entry, incident, settings),
        stored,
      ),
  });
}

/** For what a person did that changes nothing in the incident itself, such as containing it. */
export function acknowledge(
  trx: Transaction,
  { account, id }: RecordKey,
  act: Act,
  now: number,
): Promise<void> {
  return acknowledgeAll(trx, account, [id], act, now);
}

export function acknowledgeAll(
  trx: Transaction,
  account: string,
  ids: readonly string[],
  act: Act,
  now: number,
): Promise<void> {
  return updateClocks(trx, account, ids, {
    now,
    change: (clock, _incident, settings) => meet(clock, settings, "acknowledge", act),
  });
}

/** The comments tell who came first, and when, which the incident's own fields do not. */
export async function acknowledgeByComments(
  trx: Transaction,
  key: RecordKey,
  { comments, actions }: Pick<IncidentDetail, "comments" | "actions">,
  now: number,
): Promise<void> {
  // An action's responder is the machine that carried it out.
  const machines = [BY_RULE, actorLabel(clockActor), ...actions.map(({ responder }) => responder)];
  const first = comments.find(({ author }) => !machines.includes(author));
  if (!first) return;
  const clock = (await findClocks(trx, key.account, [key.id])).get(key.id);
  if (!clock || clock.detectedAt === null || clock.acknowledge.metAt !== null) return;
  await acknowledge(trx, key, { at: noLaterThan(now, first.timestamp), by: first.author }, now);
}

/** After a change of the account's targets, hours or zone. What it makes late pages nobody. */
export async function applyTargets(trx: Transaction, account: string, now: number): Promise<void> {
  await updateClocks(trx, account, await idsOfRunningClocks(trx, account), {
    now,
    change(before, { severity }, settings) {
      const clock = withDueTimes(before, settings, severity);
      const wasLateAlready = unreportedMisses(before, now).length > 0;
      return wasLateAlready || isDeepStrictEqual(clock, before)
        ? clock
        : { ...clock, quietUntil: now };
    },
  });
}

/** Brings the due states up to the present, and logs the targets that have passed. */
export function advanceClocks(
  trx: Transaction,
  account: string,
  ids: readonly string[],
  now: number,
  isNews: NonNullable<Update["isNews"]>,
): Promise<void> {
  return updateClocks(trx, account, ids, { now, isNews, change: (clock) => clock });
}
