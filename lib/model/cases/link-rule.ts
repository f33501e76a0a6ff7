// When two incidents of one account are linked.
import type { Severity } from "@/lib/model/incidents/incident";
import { DAY } from "@/lib/model/time/time";
import type { Clue, Evidence } from "./evidence";
import type { Reason } from "./reason";

/** How far back "ordinary" and "shared" look. */
export const HISTORY_DAYS = 30;
/** A value is ordinary if it was seen on this many earlier days. */
export const ORDINARY_DAYS = 3;
/** A device is shared if it had incidents of this many users. */
export const SHARED_USERS = 5;

export const dayOf = (time: number): number => Math.floor(time / DAY);

export function windowOf(kind: Clue["kind"]): number {
  return kind === "hash" ? 7 * DAY : DAY;
}

export function canBeOrdinary({ kind }: Clue): boolean {
  return kind !== "device" && kind !== "user";
}

export function isSevere(severity: Severity): boolean {
  return severity === "critical" || severity === "high";
}

export function canLink(severity: Severity): boolean {
  return isSevere(severity) || severity === "medium";
}

/**
 * What a clue can do. An `anchor` is a hash, or a high incident's own value. Anchors link with each
 * other, so the nearest one stands for all, and no incident is compared with every other.
 */
export type Role = "anchor" | "medium" | "mention" | "mediumMention";

/** Two medium incidents link only by a hash, and two mentions of a third thing link nothing. */
export const partners: Record<Role, readonly Role[]> = {
  anchor: ["anchor", "medium", "mention", "mediumMention"],
  medium: ["anchor", "mention"],
  mention: ["anchor", "medium"],
  mediumMention: ["anchor"],
};

/** The keys of the clues that are ordinary, and of the devices that are shared. */
export interface History {
  ordinary: ReadonlySet<string>;
  shared: ReadonlySet<string>;
}

/** It has an ordinary hash or address, or it has another ordinary value and nothing new. */
function isEveryday(clues: readonly Clue[], { ordinary }: History): boolean {
  const seen = clues.filter(({ key }) => ordinary.has(key));
  const own = clues.filter(canBeOrdinary);
  if (own.some(({ kind, key }) => (kind === "hash" || kind === "address") && ordinary.has(key)))
    return true;
  // A site's address changes from day to day, so a new one is no news beside an ordinary domain.
  const hasOrdinarySite = seen.some(({ kind }) => kind === "domain");
  const isNew = ({ kind, key }: Clue): boolean =>
    !ordinary.has(key) && !(kind === "address" && hasOrdinarySite);
  return seen.length > 0 && !own.some(isNew);
}

/** By key, for each clue that can link. */
export function rolesOf(
  severity: Severity,
  { clues, users }: Evidence,
  history: History,
): Map<string, Role> {
  const severe = isSevere(severity);
  if (!canLink(severity) || (!severe && isEveryday(clues, history))) return new Map();
  const roleOf = ({ kind, tie }: Clue): Role => {
    if (tie === "mention") return severe ? "mention" : "mediumMention";
    return severe || kind === "hash" ? "anchor" : "medium";
  };
  // On a shared device, the incidents of one user are still linked by that user.
  const linking = clues.filter(
    ({ key }) => !history.ordinary.has(key) && !(history.shared.has(key) && users.length > 0),
  );
  return new Map(linking.map((clue) => [clue.key, roleOf(clue)]));
}

/** A clue that can link, in the incident `id` that was detected at `at`. */
export interface Sighting extends Omit<Clue, "tie"> {
  id: string;
  at: number;
  role: Role;
}

export function areLinked(a: Sighting, b: Sighting): boolean {
  return (
    a.id !== b.id &&
    a.key === b.key &&
    Math.abs(a.at - b.at) <= windowOf(a.kind) &&
    partners[a.role].includes(b.role)
  );
}

/** Why the incident of `own` belongs with that of `other`. */
export function reasonFor(own: Sighting, other: Sighting): Reason {
  const device = own.device ?? other.device;
  return {
    kind: own.kind,
    value: own.value,
    incident: other.id,
    ...(device !== null && { device }),
    ...((own.byText || other.byText) && { byText: true }),
  };
}
