// Decides which cases some links open, grow and merge.
import { limits } from "@/lib/model/limits";
import { DAY } from "@/lib/model/time/time";
import { reasonFor, type Sighting } from "./link-rule";
import type { Reason } from "./reason";

export const MAX_CASE_SPAN = 7 * DAY;

export type Link = readonly [Sighting, Sighting];

export interface LinkedIncident {
  id: string;
  at: number;
  isSevere: boolean;
  caseId: string | null;
  /** The cases that a person took it out of. */
  removedFrom: readonly string[];
}

export interface LinkedCase {
  id: string;
  isOpen: boolean;
  assignee: string | null;
  incidentCount: number;
  firstAt: number;
  lastAt: number;
  continues: string | null;
  /** The cases that a person took any of its incidents out of. */
  removedFrom: readonly string[];
}

/** One case as it should be. */
export interface Grouping {
  /** The stored cases that become this one. None if it has to be opened. */
  caseIds: string[];
  members: { id: string; because: Reason[] }[];
  /** For a new one: an incident of the case that had no room. That case comes earlier in the plan. */
  continuesCaseOf: string | null;
}

interface Group extends Omit<LinkedCase, "id" | "continues" | "removedFrom"> {
  caseIds: string[];
  /** Its cases and those that they continue, which nothing taken out of them may join. */
  lineage: Set<string>;
  removedFrom: Set<string>;
  /** It is a case, or has what it takes to open one. */
  isSevere: boolean;
  continuesCaseOf: string | null;
  next: Group | null;
  mergedInto: Group | null;
}

const blank = { continuesCaseOf: null, next: null, mergedInto: null };

function ofCase({ id, continues, removedFrom, ...facts }: LinkedCase): Group {
  const lineage = new Set(continues === null ? [id] : [id, continues]);
  const kept = { caseIds: [id], lineage, removedFrom: new Set(removedFrom) };
  return { ...facts, ...kept, ...blank, isSevere: true };
}

function ofIncident({ at, isSevere, removedFrom }: LinkedIncident): Group {
  const size = { incidentCount: 1, firstAt: at, lastAt: at };
  const kept = { caseIds: [], lineage: new Set<string>(), removedFrom: new Set(removedFrom) };
  return { ...size, ...kept, ...blank, isOpen: true, assignee: null, isSevere };
}

function current(group: Group): Group {
  let found = group;
  while (found.mergedInto) found = found.mergedInto;
  return found;
}

const overlap = (a: Set<string>, b: Set<string>): boolean => [...a].some((id) => b.has(id));

/** What people decided: a case is closed, two have different assignees, or one was split. */
function areKeptApart(a: Group, b: Group): boolean {
  const areLoose = a.caseIds.length + b.caseIds.length === 0;
  return (
    !a.isOpen ||
    !b.isOpen ||
    (a.assignee !== null && b.assignee !== null && a.assignee !== b.assignee) ||
    overlap(a.removedFrom, b.lineage) ||
    overlap(b.removedFrom, a.lineage) ||
    (areLoose && overlap(a.removedFrom, b.removedFrom))
  );
}

function fitTogether(a: Group, b: Group): boolean {
  // A person may have made a case longer than this, and it still takes what falls inside it.
  const allowed = Math.max(MAX_CASE_SPAN, a.lastAt - a.firstAt, b.lastAt - b.firstAt);
  return (
    a.incidentCount + b.incidentCount <= limits.caseIncidents &&
    Math.max(a.lastAt, b.lastAt) - Math.min(a.firstAt, b.firstAt) <= allowed
  );
}

function absorb(into: Group, other: Group): void {
  other.mergedInto = into;
  into.caseIds.push(...other.caseIds);
  for (const id of other.lineage) into.lineage.add(id);
  for (const id of other.removedFrom) into.removedFrom.add(id);
  into.incidentCount += other.incidentCount;
  into.firstAt = Math.min(into.firstAt, other.firstAt);
  into.lastAt = Math.max(into.lastAt, other.lastAt);
  into.assignee ??= other.assignee;
  into.isSevere ||= other.isSevere;
  into.continuesCaseOf ??= other.continuesCaseOf;
  into.next ??= other.next;
}

/** Puts `extra` into the first continuation of `full` that has room, or makes it the next one. */
function overflow(full: Group, extra: Group, linkedTo: string): void {
  const passed = new Set([full]);
  let last = full;
  while (last.next && !passed.has(current(last.next))) {
    last = current(last.next);
    if (last === extra) return;
    if (!areKeptApart(last, extra) && fitTogether(last, extra)) {
      absorb(last, extra);
      return;
    }
    passed.add(last);
  }
  last.next = extra;
  extra.continuesCaseOf = linkedTo;
  extra.isSevere ||= full.isSevere;
}

const isPlaced = ({ caseIds, continuesCaseOf }: Group): boolean =>
  caseIds.length > 0 || continuesCaseOf !== null;

/** Returns the ends of the link that it gives a reason to be where they are. */
function apply(link: Link, groupOf: (id: string) => Group): Link[] {
  const [one, other] = link;
  const [a, b] = [groupOf(one.id), groupOf(other.id)];
  const both: Link[] = [link, [other, one]];
  if (a === b) return both;
  if (areKeptApart(a, b)) return [];
  if (fitTogether(a, b)) {
    if (a.incidentCount >= b.incidentCount) absorb(a, b);
    else absorb(b, a);
    return both;
  }
  if (isPlaced(a) && isPlaced(b)) return [];
  const [extra, full] = isPlaced(b) || (!isPlaced(a) && one.at >= other.at) ? link : [other, one];
  overflow(groupOf(full.id), groupOf(extra.id), full.id);
  return [[extra, full]];
}

const strength: Sighting["kind"][] = ["hash", "device", "address", "domain", "user", "file"];

/** Oldest first, so that a case fills in the order of time. One that was taken out comes last. */
function inOrder(links: readonly Link[], isRemoved: (id: string) => boolean): Link[] {
  const ranked = links.map((link) => {
    const [a, b] = link;
    const rank = [
      Number(isRemoved(a.id) || isRemoved(b.id)),
      Math.max(a.at, b.at),
      Number(a.byText || b.byText),
      strength.indexOf(a.kind),
      a.key.length,
    ];
    return { link, rank };
  });
  ranked.sort((a, b) => a.rank.map((x, place) => x - (b.rank[place] ?? 0)).find(Boolean) ?? 0);
  return ranked.map(({ link }) => link);
}

/** `cases` has those of the incidents, and all that continue them, oldest first. */
export function planCases(
  links: readonly Link[],
  incidents: readonly LinkedIncident[],
  cases: readonly LinkedCase[],
): Grouping[] {
  const stored = new Map(cases.map((one) => [one.id, ofCase(one)]));
  for (const { id, continues } of cases) {
    const earlier = stored.get(continues ?? "");
    if (earlier) earlier.next = stored.get(id) ?? null;
  }
  const groups = new Map(
    incidents.map((one) => [one.id, stored.get(one.caseId ?? "") ?? ofIncident(one)]),
  );
  function groupOf(id: string): Group {
    const group = groups.get(id);
    if (!group) throw new Error(`Incident ${id} has a link and was not given`);
    return current(group);
  }
  const removed = new Set(incidents.flatMap((one) => (one.removedFrom.length > 0 ? one.id : [])));

  // A file's MD5 and its SHA-256 are one reason.
  const reasons = new Map<string, Map<string, Reason>>();
  for (const link of inOrder(links, (id) => removed.has(id))) {
    for (const [own, other] of apply(link, groupOf)) {
      const known = reasons.get(own.id) ?? new Map<string, Reason>();
      const key = `${own.kind} ${other.id}`;
      if (!known.has(key)) reasons.set(own.id, known.set(key, reasonFor(own, other)));
    }
  }

  const plan = new Map<Group, Grouping>();
  for (const [id, because] of reasons) {
    const group = groupOf(id);
    if (!group.isSevere || !group.isOpen) continue;
    const { caseIds, continuesCaseOf } = group;
    const grouping = plan.get(group) ?? { caseIds, members: [], continuesCaseOf };
    grouping.members.push({ id, because: [...because.values()] });
    plan.set(group, grouping);
  }
  return [...plan]
    .sort(([a], [b]) => Number(a.continuesCaseOf !== null) - Number(b.continuesCaseOf !== null))
    .map(([, grouping]) => grouping);
}
