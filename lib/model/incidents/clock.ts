// An incident's two clocks: the time until it is acknowledged, and until it is closed.
import type { ProfileSettings } from "@/lib/model/accounts/profile";
import { addBusinessTime, businessTimeBetween } from "@/lib/model/time/business-time";
import { MINUTE, SECOND } from "@/lib/model/time/time";
import { SOON } from "./due-state";
import { clockTarget, type ClockTarget, type Severity } from "./incident";

export type ClockSettings = Pick<ProfileSettings, "timeZone" | "businessHours" | "targets">;

/** The way to one target. Once it is met, only a reopening changes it. */
export interface Stage {
  dueAt: number | null;
  metAt: number | null;
  metBy: string | null;
  /** The business time that it took. */
  seconds: number | null;
  /** The due time that was reported as missed. No target is reported twice. */
  missedAt: number | null;
}

export interface IncidentClock extends Record<ClockTarget, Stage> {
  /** Null for backfill and for what was stored before there were clocks. Nothing is then due. */
  detectedAt: number | null;
  /** From each close to the reopening after it. */
  pauses: [from: number, to: number][];
  /** A due time up to this was passed by a change of the targets, not by waiting, and pages nobody. */
  quietUntil: number;
}

export interface Act {
  at: number;
  /** Null if the vendor dropped the incident. */
  by: string | null;
}

const unmet: Stage = { dueAt: null, metAt: null, metBy: null, seconds: null, missedAt: null };

export function newClock(detectedAt: number | null): IncidentClock {
  return { detectedAt, pauses: [], quietUntil: 0, acknowledge: unmet, close: unmet };
}

/** When `allowed` business time has passed, not counting the pauses. */
function dueTime(
  settings: ClockSettings,
  detectedAt: number,
  pauses: IncidentClock["pauses"],
  allowed: number,
): number {
  let dueAt = addBusinessTime(settings, detectedAt, allowed);
  for (const [from, to] of pauses) {
    if (dueAt <= from) break;
    const left = businessTimeBetween(settings, from, dueAt);
    dueAt = addBusinessTime(settings, to, left);
  }
  return dueAt;
}

/** The targets that are still to be met. */
function running(clock: IncidentClock): ClockTarget[] {
  if (clock.close.metAt !== null) return [];
  return clockTarget.options.filter((target) => clock[target].metAt === null);
}

export function withDueTimes(
  clock: IncidentClock,
  settings: ClockSettings,
  severity: Severity,
): IncidentClock {
  const { detectedAt, pauses } = clock;
  if (detectedAt === null) return clock;
  const moved = { ...clock };
  for (const target of running(clock)) {
    const minutes = severity === "unknown" ? null : settings.targets[severity][`${target}Minutes`];
    const dueAt = minutes === null ? null : dueTime(settings, detectedAt, pauses, minutes * MINUTE);
    moved[target] = { ...clock[target], dueAt };
  }
  return moved;
}

/** Only the first time counts. */
export function meet(
  clock: IncidentClock,
  settings: ClockSettings,
  target: ClockTarget,
  { at, by }: Act,
): IncidentClock {
  if (clock[target].metAt !== null) return clock;
  const { detectedAt, pauses } = clock;
  // The vendor's clock may be behind ours, and nothing is met before it began.
  const metAt = Math.max(at, pauses.at(-1)?.[1] ?? detectedAt ?? at);
  const paused = pauses.reduce((sum, pause) => sum + businessTimeBetween(settings, ...pause), 0);
  const seconds =
    detectedAt === null
      ? null
      : Math.round((businessTimeBetween(settings, detectedAt, metAt) - paused) / SECOND);
  return { ...clock, [target]: { ...clock[target], metAt, metBy: by, seconds } };
}

/** The acknowledgement stands, and the time to close runs on from where it stopped. */
export function reopen(clock: IncidentClock, at: number): IncidentClock {
  const { metAt, missedAt } = clock.close;
  if (metAt === null) return clock;
  const pauses: IncidentClock["pauses"] = [...clock.pauses, [metAt, Math.max(metAt, at)]];
  return { ...clock, pauses, close: { ...unmet, missedAt } };
}

export interface Due {
  target: ClockTarget;
  dueAt: number;
}

function dueTimesOf(clock: IncidentClock, targets: readonly ClockTarget[]): Due[] {
  return targets
    .flatMap((target) => {
      const { dueAt } = clock[target];
      return dueAt === null ? [] : { target, dueAt };
    })
    .sort((a, b) => a.dueAt - b.dueAt);
}

/** The next target that it has to meet, which may have passed. */
export function nextDue(clock: IncidentClock): Due | undefined {
  return dueTimesOf(clock, running(clock))[0];
}

/** Those that are to be reported as missed when their time comes. */
function watched(clock: IncidentClock): Due[] {
  return dueTimesOf(clock, running(clock)).filter(
    ({ target, dueAt }) => clock[target].missedAt === null && dueAt > clock.quietUntil,
  );
}

export type Miss = Due & { isNews: boolean };

/** `isNews` is false for a target that was met late before its passing was reported. */
export function unreportedMisses(clock: IncidentClock, now: number): Miss[] {
  const passed = watched(clock).filter(({ dueAt }) => dueAt <= now);
  const metLate = dueTimesOf(clock, clockTarget.options).filter(
    ({ target, dueAt }) => clock[target].missedAt === null && (clock[target].metAt ?? 0) > dueAt,
  );
  return [
    ...metLate.map((due) => ({ ...due, isNews: false })),
    ...passed.map((due) => ({ ...due, isNews: true })),
  ];
}

export function withMissed(clock: IncidentClock, { target, dueAt }: Due): IncidentClock {
  return { ...clock, [target]: { ...clock[target], missedAt: dueAt } };
}

/** When time alone will next change its state, or give it a miss to report. */
export function nextCheck(clock: IncidentClock, now: number): number | null {
  const dueAt = nextDue(clock)?.dueAt;
  const times = [
    ...(dueAt === undefined ? [] : [dueAt - SOON, dueAt].filter((time) => time > now)),
    ...watched(clock).map((due) => due.dueAt),
  ];
  return times.length > 0 ? Math.min(...times) : null;
}
