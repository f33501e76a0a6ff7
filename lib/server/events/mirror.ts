import { z } from "zod";
import { deleteByIds } from "@/lib/db/engine/columns";
import { saveEvents } from "@/lib/db/events/events";
import {
  eventType,
  eventTypeLabels,
  type EventType,
  type SecurityEvent,
} from "@/lib/model/events/event";
import { eventList } from "@/lib/model/events/event-list";
import { dashboards } from "@/lib/model/overview/overview";
import { formatCount } from "@/lib/model/text/words";
import { ageOf, DAY, HOUR, MINUTE } from "@/lib/model/time/time";
import { formatDate } from "@/lib/model/time/time-format";
import { KEPT_FOR, shownIn, type MirroredResource } from "@/lib/server/core/sync/resource";
import type { EndpointClient } from "@/lib/upstream/endpoint/client";
import { exportEvents, type ExportSummary } from "@/lib/upstream/endpoint/events/export";
import { readEvent } from "@/lib/upstream/endpoint/events/read-event";
import { MAX_PAGE_SIZE } from "@/lib/upstream/endpoint/page-size";
import { isUpstreamProblem, type Failure, type UpstreamProblem } from "@/lib/upstream/failure";
import type { PageTaker, PassSummary } from "@/lib/upstream/pages";

/** How far back the export reaches. */
export const EXPORT_REACH = 7 * DAY;

const typeMemory = z.object({
  /** When its last seven days were last read. A device that was offline reports old events late. */
  weekAt: z.number().default(0),
  readAt: z.number().default(0),
  /** When its export was last cut off, and when that first happened in the history that is kept. */
  cutAt: z.number().nullable().default(null),
  firstCutAt: z.number().nullable().default(null),
  /** Where the latest stretch ends that was out of the export's reach before it could be read. */
  unreadUntil: z.number().nullable().default(null),
});
type TypeMemory = z.infer<typeof typeMemory>;

export const eventMemory = z
  .object({
    /** From when the mirror holds the account's events. */
    since: z.number().optional(),
    types: z.partialRecord(eventType, typeMemory).default({}),
  })
  .prefault({});
export type EventMemory = z.infer<typeof eventMemory>;

/** The types of which the export has left something out that it could still give for one host. */
export function cutTypes({ types }: EventMemory, now: number): EventType[] {
  return eventType.options.filter((type) => now - (types[type]?.cutAt ?? -Infinity) < EXPORT_REACH);
}

const listed = (types: readonly EventType[]): string =>
  types.map((type) => eventTypeLabels[type]).join(", ");

function cutOffReason(types: readonly EventType[]): string {
  const most = formatCount(MAX_PAGE_SIZE);
  return `The vendor gives at most ${most} events of a type, and had more of: ${listed(types)}. A search for one host reads its own in full.`;
}

/** Where the latest hole in a type's history ends, of those that no export reaches any more. */
function holeEnd({ cutAt, firstCutAt, unreadUntil }: TypeMemory, now: number): number {
  const reach = now - EXPORT_REACH;
  const cutUntil = cutAt !== null && (firstCutAt ?? cutAt) <= reach ? Math.min(cutAt, reach) : 0;
  return Math.max(cutUntil, unreadUntil ?? 0);
}

function holesIn({ types }: EventMemory, now: number): { reason: string; before: number }[] {
  const holes = eventType.options
    .map((type) => ({ type, end: types[type] ? holeEnd(types[type], now) : 0 }))
    .filter(({ end }) => end > now - KEPT_FOR);
  if (holes.length === 0) return [];
  const before = Math.max(...holes.map(({ end }) => end));
  const which =
    holes.length === eventType.options.length
      ? "every type"
      : listed(holes.map(({ type }) => type));
  const reason = `Some events up to ${formatDate(before, "UTC")} were never read, and the vendor gives only seven days. This concerns: ${which}.`;
  return [{ reason, before }];
}

async function readType(
  endpoint: EndpointClient,
  take: PageTaker,
  type: EventType,
  before: TypeMemory,
  now: number,
): Promise<{ memory: TypeMemory; unreadable: number }> {
  const read = (days: 1 | 7): Promise<ExportSummary> =>
    exportEvents(endpoint, type, { days }, take);
  const week = ageOf(before.weekAt, now) >= DAY - HOUR ? await read(7) : undefined;
  // Where the week is cut off, the last day may still fit.
  const last = !week || week.cutOff ? await read(1) : week;
  // A week that is cut off has lost nothing new if each of its days was read whole.
  const keptUp = now - before.readAt < DAY - HOUR;
  const cut = last.cutOff || (week?.cutOff === true && !keptUp);
  const firstCutAt =
    (before.cutAt ?? 0) > now - KEPT_FOR ? (before.firstCutAt ?? before.cutAt) : null;
  const wasAway = before.readAt > 0 && now - before.readAt > EXPORT_REACH;
  // A week that came whole fills what an earlier cut left out, as far back as it reaches.
  const filled = (at: number | null): number | null =>
    at !== null && week?.cutOff === false ? Math.min(at, now - EXPORT_REACH) : at;
  const memory = {
    weekAt: week ? now : before.weekAt,
    readAt: now,
    cutAt: cut ? now : filled(before.cutAt),
    firstCutAt: filled(firstCutAt) ?? (cut ? now : null),
    unreadUntil: wasAway ? now - EXPORT_REACH : before.unreadUntil,
  };
  return { memory, unreadable: last.unreadable };
}

function concernsEveryType({ kind, status, gettingToken }: Failure): boolean {
  return kind === "unreachable" || status === 429 || gettingToken === true;
}

/** A time-out, a broken connection or a proxy's error page. Two in a row are the service's. */
function isUnanswered({ kind, status }: Failure): boolean {
  return status === undefined && kind !== "unreadable";
}

async function readEvents(
  endpoint: EndpointClient,
  take: PageTaker,
  before: EventMemory,
  now: number,
): Promise<PassSummary> {
  const memory = { since: before.since ?? now - EXPORT_REACH, types: { ...before.types } };
  const failures = new Map<EventType, UpstreamProblem>();
  let [unreadable, unansweredInRow] = [0, 0];
  for (const type of eventType.options) {
    try {
      const read = await readType(
        endpoint,
        take,
        type,
        typeMemory.parse(before.types[type] ?? {}),
        now,
      );
      memory.types[type] = read.memory;
      unreadable += read.unreadable;
      unansweredInRow = 0;
    } catch (error) {
      // One type may be unlicensed or broken. A service that does not answer is not asked 19 times.
      if (!isUpstreamProblem(error) || concernsEveryType(error.failure)) throw error;
      failures.set(type, error);
      unansweredInRow = isUnanswered(error.failure) ? unansweredInRow + 1 : 0;
      if (unansweredInRow === 2 || failures.size === eventType.options.length) throw error;
    }
  }
  const [failure] = failures.values();
  const gaps = failure
    ? [`These could not be read: ${listed([...failures.keys()])}. ${failure.message}`]
    : [];
  const cutOff = cutTypes(memory, now).length > 0;
  return { ids: new Set(), unreadable, shortfall: null, gaps, cutOff, memory };
}

export const mirroredEvents: MirroredResource<SecurityEvent> = {
  ...shownIn(eventList, dashboards.overview),
  passEveryMs: 15 * MINUTE,
  readAhead: true,
  goneAfter: Infinity,
  holes: (memory, now) => holesIn(eventMemory.parse(memory), now),
  cutOffReason: (memory, readAt) => cutOffReason(cutTypes(eventMemory.parse(memory), readAt)),
  readAll: ({ endpoint }, take, { memory, now }) =>
    readEvents(endpoint, take, eventMemory.parse(memory), now),
  toItem: readEvent,
  save: saveEvents,
  remove: (trx, account, ids) => deleteByIds(trx, "events", account, ids),
};
