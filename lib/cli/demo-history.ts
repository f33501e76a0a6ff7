// Makes up how the demo's closed incidents were handled, what was detected, and how its fleet stood
// on past days. Nothing that is open is touched.
import {
  meet,
  newClock,
  unreportedMisses,
  withDueTimes,
  withMissed,
} from "@/lib/model/incidents/clock";
import type { Disposition, Severity } from "@/lib/model/incidents/incident";
import {
  addDays,
  periodBefore,
  periodOf,
  startOfDay,
  type Period,
} from "@/lib/model/reports/period";
import { holeOn, type StoredSnapshot } from "@/lib/model/reports/snapshot";
import { BY_RULE } from "@/lib/model/rules/rule-ref";
import { addBusinessTime } from "@/lib/model/time/business-time";
import { DAY, HOUR, MINUTE, SECOND, toIso } from "@/lib/model/time/time";
import { demoAddressOf } from "@/lib/server/auth/sign-in";
import type { Handling, Past, Present } from "@/lib/server/reports/demo-history";

type Incident = Present["incidents"][number];

const DAYS = 150;
const WEEK = 7 * DAY;
/** So many days ago the vendor could not be read, which shows as a hole in the longer trends. */
const outage = [74, 75, 76];
const CASE_SIZE = 3;
const analyst = demoAddressOf("analyst");

const usualMinutes: Record<Severity, { acknowledge: number; close: number }> = {
  critical: { acknowledge: 6, close: 100 },
  high: { acknowledge: 20, close: 270 },
  medium: { acknowledge: 70, close: 420 },
  low: { acknowledge: 150, close: 600 },
  unknown: { acknowledge: 150, close: 600 },
};

/** Evenly spread between 0 and 1, and the same in every run. */
const spread = (index: number, step: number): number => ((index + 1) * Math.sqrt(step)) % 1;

function dispositionOf({ severity }: Incident, index: number): Disposition {
  const chance = spread(index, 7);
  if (chance < (severity === "critical" || severity === "high" ? 0.6 : 0.25)) return "truePositive";
  return chance < 0.75 ? "benign" : "falsePositive";
}

function handled(
  { settings }: Present,
  incident: Incident,
  index: number,
  isInCase: boolean,
): Handling {
  const { id, severity, detectedAt, updatedAt } = incident;
  let clock = withDueTimes(newClock(detectedAt), settings, severity);
  if (severity === "low" && index % 3 > 0) {
    clock = meet(clock, settings, "close", { at: detectedAt + 8 * SECOND, by: BY_RULE });
    return { id, clock, assignee: null, disposition: "benign" };
  }
  const by = isInCase || spread(index, 5) < 0.7 ? analyst : demoAddressOf("admin");
  // Most take about the usual time, and a few take several times as long.
  const after = (minutes: number, step: number): number => {
    const factor = 0.3 + spread(index, step) + 2.5 * spread(index, step) ** 8;
    return Math.min(
      updatedAt,
      addBusinessTime(settings, detectedAt, Math.round(minutes * factor * MINUTE)),
    );
  };
  const acknowledgedAt = after(usualMinutes[severity].acknowledge, 2);
  const closedAt = Math.max(acknowledgedAt, after(usualMinutes[severity].close, 3));
  clock = meet(clock, settings, "acknowledge", { at: acknowledgedAt, by });
  clock = meet(clock, settings, "close", { at: closedAt, by });
  clock = unreportedMisses(clock, closedAt).reduce(withMissed, clock);
  return {
    id,
    clock,
    assignee: by,
    disposition: isInCase ? "truePositive" : dispositionOf(incident, index),
  };
}

function lastMonth({ settings: { timeZone }, today }: Present): Period {
  const thisMonth = periodOf({ month: today.day.slice(0, 7) }, timeZone, today.takenAt);
  return periodBefore(thisMonth, timeZone);
}

/** The vendor gives one week of events. It is repeated back to the start of last month. */
function earlierEvents(present: Present): Past["events"] {
  const since = lastMonth(present).from;
  const items = present.events.flatMap((event) => {
    const time = Date.parse(event.timestamp ?? "");
    return Array.from({ length: Math.floor((time - since) / WEEK) }, (_, index) => ({
      ...event,
      id: `${event.id}-${index}`,
      eventId: `${event.eventId}-${index}`,
      timestamp: toIso(time - (index + 1) * WEEK),
    }));
  });
  return { since, items };
}

/** Last month's tightest run of one kind of severe incident. */
function outbreakIn(present: Present): Incident[] {
  const { from, to } = lastMonth(present);
  const severe = present.incidents.filter(
    ({ severity, detectedAt }) =>
      ["critical", "high"].includes(severity) && detectedAt >= from && detectedAt < to,
  );
  const lengthOf = (run: Incident[]): number =>
    (run.at(-1)?.detectedAt ?? 0) - (run[0]?.detectedAt ?? 0);
  const [tightest = []] = severe
    .map((first, index) =>
      severe
        .slice(index)
        .filter(({ summary }) => summary === first.summary)
        .slice(0, CASE_SIZE),
    )
    .filter((run) => run.length === CASE_SIZE)
    .sort((one, other) => lengthOf(one) - lengthOf(other));
  return tightest;
}

/** The fleet was a little smaller and in a worse state, the longer ago. */
function snapshotBefore({ settings, today, trend }: Present, daysAgo: number): StoredSnapshot {
  const day = addDays(today.day, -daysAgo);
  const takenAt = startOfDay(addDays(day, 1), settings.timeZone) - HOUR;
  if (outage.includes(daysAgo)) return { ...holeOn(day), takenAt, incidents: "none" };
  const fewer = (count: number | null, perDay: number): number =>
    Math.round((count ?? 0) * (1 - perDay * daysAgo));
  const more = (count: number | null, days: number = daysAgo): number =>
    Math.round((count ?? 0) * (1 + 0.002 * days + 0.02 * Math.sin(days / 3)));
  const devices = fewer(today.devices, 0.0002);
  // The vendor's own days are kept, and earlier ones go on from its first.
  const [first] = trend;
  const reported = trend.find(({ date }) => date === day);
  const level = (name: "critical" | "high" | "medium"): number =>
    reported?.[name] ?? more(first?.[name] ?? 0, Math.max(0, daysAgo - trend.length));
  const [critical, high, medium] = [level("critical"), level("high"), level("medium")];
  const { patches, licences } = today;
  return {
    day,
    takenAt,
    incidents: "all",
    devices,
    protected: fewer(today.protected, 0.0005),
    encryptable: fewer(today.encryptable, 0.0002),
    encrypted: fewer(today.encrypted, 0.001),
    risk: { critical, high, medium, none: Math.max(0, devices - critical - high - medium) },
    patches: patches && {
      devices: fewer(patches.devices, 0.0002),
      critical: more(patches.critical),
      medianAgeDays: more(patches.medianAgeDays),
      olderThan30Days: more(patches.olderThan30Days),
    },
    licences: licences && { ...licences, used: fewer(licences.used, 0.0002) },
  };
}

export function pastOf(present: Present): Past {
  const outbreak = outbreakIn(present);
  const handlings = present.incidents.map((incident, index) =>
    handled(present, incident, index, outbreak.includes(incident)),
  );
  const ids = outbreak.map(({ id }) => id);
  const clocks = handlings.filter(({ id }) => ids.includes(id)).map(({ clock }) => clock);
  const lastTo = (target: "acknowledge" | "close"): number =>
    Math.max(...clocks.map((clock) => clock[target].metAt ?? 0));
  return {
    snapshots: [
      { ...present.today, incidents: "all" },
      ...Array.from({ length: DAYS }, (_, index) => snapshotBefore(present, index + 1)),
    ],
    handlings,
    events: earlierEvents(present),
    cases:
      ids.length > 0
        ? [{ ids, by: analyst, openedAt: lastTo("acknowledge"), closedAt: lastTo("close") }]
        : [],
  };
}
