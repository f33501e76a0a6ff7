// A day's snapshot is built from readings throughout that day.
import { DAY, HOUR } from "@/lib/model/time/time";
import type { Snapshot } from "./figures";

/** For how much of a day the incidents were read. */
export type IncidentsRead = "all" | "part" | "none";

export interface StoredSnapshot extends Snapshot {
  takenAt: number;
  incidents: IncidentsRead;
}

export const READING_EVERY = HOUR;
/** With no reading for this long, Parapet itself was not running. */
const LONGEST_PAUSE = 3 * READING_EVERY;

export function holeOn(day: string): Snapshot {
  const devices = { devices: null, protected: null, encryptable: null, encrypted: null };
  return { day, ...devices, risk: null, patches: null, licences: null };
}

export function isHole({ devices, patches, licences }: Snapshot): boolean {
  return (devices ?? patches ?? licences) === null;
}

/** The last reading of each part counts, so an outage in the evening does not erase the morning. */
export function withReading(
  earlier: StoredSnapshot | undefined,
  reading: StoredSnapshot,
  dayStart: number,
): StoredSnapshot {
  const kept = earlier ?? holeOn(reading.day);
  // Shares are worked out from these together, so they must be of one moment.
  const fleet =
    reading.devices !== null && (reading.protected !== null || kept.protected === null)
      ? reading
      : kept;
  const wasAway = reading.takenAt - (earlier?.takenAt ?? dayStart) > LONGEST_PAUSE;
  const states = [reading.incidents, earlier?.incidents ?? reading.incidents, wasAway && "none"];
  const isMixed = states.some((state) => state && state !== reading.incidents);
  return {
    day: reading.day,
    takenAt: reading.takenAt,
    incidents: isMixed ? "part" : reading.incidents,
    devices: fleet.devices,
    protected: fleet.protected,
    encryptable: fleet.encryptable,
    encrypted: fleet.encrypted,
    risk: reading.risk ?? kept.risk,
    patches: reading.patches ?? kept.patches,
    licences: reading.licences ?? kept.licences,
  };
}

/** For a day that has ended. If its readings stopped early, the rest of it was not read. */
export function incidentsReadOn(snapshot: StoredSnapshot, dayEnd: number): IncidentsRead {
  const { incidents, takenAt } = snapshot;
  return incidents === "all" && dayEnd - takenAt > LONGEST_PAUSE ? "part" : incidents;
}

/** A patch, and how many devices lack it. */
export interface MissingPatchCount {
  released: number | null;
  criticality: string;
  devices: number;
}

const countOf = (patches: readonly MissingPatchCount[]): number =>
  patches.reduce((sum, { devices }) => sum + devices, 0);

/** A patch counts once for each device that lacks it. One with no date has no age. */
export function patchFigures(
  missing: readonly MissingPatchCount[],
  devices: number,
  now: number,
): NonNullable<Snapshot["patches"]> {
  const dated = missing
    .flatMap((patch) =>
      patch.released === null
        ? []
        : { ...patch, age: Math.max(0, Math.floor((now - patch.released) / DAY)) },
    )
    .sort((one, other) => one.age - other.age);
  const half = countOf(dated) / 2;
  let passed = 0;
  const middle = dated.find((patch) => (passed += patch.devices) >= half);
  return {
    devices,
    critical: countOf(missing.filter(({ criticality }) => criticality === "critical")),
    medianAgeDays: middle?.age ?? null,
    olderThan30Days: countOf(dated.filter(({ age }) => age > 30)),
  };
}
