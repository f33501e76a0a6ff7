// A period's detections and incidents, and what may be missing from them.
import { backfillBoundary } from "@/lib/db/activity/backfill";
import {
  countEventsIn,
  countIncidentsIn,
  type IncidentCount,
} from "@/lib/db/reports/period-figures";
import { firstSnapshotDay } from "@/lib/db/reports/snapshots";
import { isBehind, syncStateOf } from "@/lib/db/sync/sync-states";
import type { Severity } from "@/lib/model/incidents/incident";
import { addDays, dayOf, daysIn, startOfDay } from "@/lib/model/reports/period";
import { incidentsReadOn, type IncidentsRead } from "@/lib/model/reports/snapshot";
import { daysInWords } from "@/lib/model/reports/unread-days";
import { counted, present } from "@/lib/model/text/words";
import { HOUR } from "@/lib/model/time/time";
import { formatDate } from "@/lib/model/time/time-format";
import { lastErrorOf } from "@/lib/server/core/sync/freshness";
import { ownMemory } from "@/lib/server/core/sync/full-pass";
import { eventMemory, EXPORT_WINDOW, mirroredEvents } from "@/lib/server/events/mirror";
import { mirroredIncidents } from "@/lib/server/incidents/mirror";
import { daysSoFar, type Part, type Subject } from "./subject";

/** A poll that is a moment late takes nothing from a period that has ended. */
async function mayLackIncidents({
  services,
  account,
  period,
  now,
  sources,
}: Subject): Promise<boolean> {
  const { readAt, isComplete } = sources.incidents;
  if (isComplete) return false;
  if (readAt === null || readAt < period.to || now - readAt > HOUR) return true;
  const key = { account, resource: mirroredIncidents.name, part: "pass" } as const;
  const pass = await syncStateOf(services.db, key);
  return isBehind(pass) || lastErrorOf(mirroredIncidents, pass) !== null;
}

async function unreadIncidents(subject: Subject): Promise<string[]> {
  const { services, account, period, timeZone, now, sources, snapshots } = subject;
  const { readAt, isAbsent } = sources.incidents;
  const firstDay = (await firstSnapshotDay(services.db, account)) ?? dayOf(now, timeZone);
  // A restore or a new connection moves the boundary, and earlier snapshots then show that it was read.
  const boundary = (await backfillBoundary(services.db, account)) ?? 0;
  const beganLate = boundary > period.from && dayOf(boundary, timeZone) <= firstDay;
  if (readAt === null && (beganLate || firstDay >= dayOf(period.to, timeZone))) {
    const cause = isAbsent
      ? "The incident service is not read for this account"
      : "The incidents have not been read yet";
    return [`${cause}, so there may have been incidents that this report does not show.`];
  }
  const recorded = daysSoFar(period, subject).filter((day) => day > firstDay);
  const daysWith = (state: IncidentsRead): string[] =>
    recorded.filter((day) => {
      const stored = snapshots.get(day);
      const end = Math.min(now, startOfDay(addDays(day, 1), timeZone));
      return (stored ? incidentsReadOn(stored, end) : "none") === state;
    });
  const [none, part] = [daysWith("none"), daysWith("part")];
  return present(
    beganLate &&
      `Monitoring began on ${formatDate(boundary, timeZone)}. Earlier incidents are those that were still on record then, and have no response times.`,
    none.length > 0 && `Incidents were not monitored on ${daysInWords(none)}.`,
    part.length > 0 && `Incidents were monitored for only a part of ${daysInWords(part)}.`,
    none.length + part.length > 0 &&
      "Incidents from those times are counted if they could be read later.",
    (await mayLackIncidents(subject)) &&
      "Not all incidents could be read when this report was made, so some may be missing or out of date.",
  );
}

export async function incidentsPart(subject: Subject): Promise<Part<"incidents">> {
  const { services, account, period, timeZone } = subject;
  const counts = await countIncidentsIn(services.db, account, period);
  const sum = (test: (one: IncidentCount) => boolean): number =>
    counts.filter(test).reduce((total, { count }) => total + count, 0);
  const none = (): Record<Severity, number> => ({
    critical: 0,
    high: 0,
    medium: 0,
    low: 0,
    unknown: 0,
  });
  const bySeverity = none();
  const byDay = new Map(daysIn(period, timeZone).map((day) => [day, none()]));
  for (const { at, severity, count } of counts) {
    bySeverity[severity] += count;
    const day = byDay.get(dayOf(at, timeZone));
    if (day) day[severity] += count;
  }
  const withdrawn = sum(({ state }) => state === "withdrawn");
  return {
    incidents: {
      total: sum(() => true),
      bySeverity,
      byDay: Array.from(byDay, ([day, bySeverity]) => ({ day, bySeverity })),
      closedByPeople: sum(({ state }) => state === "closed"),
      closedByRules: sum(({ state }) => state === "closedByRule"),
      open: sum(({ state }) => state === "open"),
      truePositives: sum(({ disposition }) => disposition === "truePositive"),
    },
    notRead: present(
      ...(await unreadIncidents(subject)),
      withdrawn > 0 &&
        `The security service withdrew ${counted(withdrawn, "open incident")}, counted here as neither open nor closed.`,
    ),
  };
}

export async function detectionsPart(subject: Subject): Promise<Part<"detections">> {
  const { services, account, period, timeZone, sources } = subject;
  const { readAt, isComplete, holesBefore } = sources.events;
  const key = { account, resource: mirroredEvents.name, part: "pass" } as const;
  const { since = 0 } = eventMemory.parse(ownMemory(await syncStateOf(services.db, key)));
  if (readAt === null || readAt < period.from || since >= period.to)
    return { detections: null, notRead: ["Detections were not read for this period."] };
  const mayLack = holesBefore > period.from || (!isComplete && readAt - EXPORT_WINDOW < period.to);
  return {
    detections: await countEventsIn(services.db, account, period),
    notRead: present(
      since > period.from && `Detections are counted only from ${formatDate(since, timeZone)}.`,
      mayLack && "Not all detections could be read, so there may have been more.",
    ),
  };
}
