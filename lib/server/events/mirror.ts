import { z } from "zod";
import { deleteByIds } from "@/lib/db/engine/columns";
import { saveEvents } from "@/lib/db/events/events";
import { noteArrivals } from "@/lib/db/watchlists/arrivals";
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
import { RETENTION_PERIOD, shownIn, type MirroredResource } from "@/lib/server/core/sync/resource";
import type { EndpointClient } from "@/lib/upstream/endpoint/client";
import { readLicences } from "@/lib/upstream/endpoint/deployment";
import { exportEvents, type ExportSummary } from "@/lib/upstream/endpoint/events/export";
import { readEvent } from "@/lib/upstream/endpoint/events/read-event";
import { MAX_PAGE_SIZE } from "@/lib/upstream/endpoint/page-size";
import {
  isTransient,
  isUpstreamProblem,
  type Failure,
  type UpstreamProblem,
} from "@/lib/upstream/failure";
import type { PageConsumer, PassSummary } from "@/lib/upstream/pages";

/** How far back the export reaches. */
export const EXPORT_WINDOW = 7 * DAY;

const typeMemory = z.object({
  /** When its last seven days were last read. A device that was offline reports old events late. */
  weekAt: z.number().default(0),
  readAt: z.number().default(0),
  /** When its export was last cut off, and when that first happened in the history that is kept. */
  cutAt: z.number().nullable().default(null),
  firstCutAt: z.number().nullable().default(null),
  /** The end of the latest period that aged out of the export before it could be read. */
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

/** The types whose export was truncated, and whose missing events can still be fetched per host. */
export function truncatedTypes({ types }: EventMemory, now: number): EventType[] {
  return eventType.options.filter(
    (type) => now - (types[type]?.cutAt ?? -Infinity) < EXPORT_WINDOW,
  );
}

const listed = (types: readonly EventType[]): string =>
  types.map((type) => eventTypeLabels[type]).join(", ");

function cutOffReason(types: readonly EventType[]): string {
  const max = formatCount(MAX_PAGE_SIZE);
  return `The vendor gives at most ${max} events of a type, and had more of: ${listed(types)}. A search for one host reads its own in full.`;
}

/** The end of the latest gap in a type's history that is too old for any export to fill. */
function holeEnd({ cutAt, firstCutAt, unreadUntil }: TypeMemory, now: number): number {
  const windowStart = now - EXPORT_WINDOW;
  const cutUntil =
    cutAt !== null && (firstCutAt ?? cutAt) <= windowStart ? Math.min(cutAt, windowStart) : 0;
  return Math.max(cutUntil, unreadUntil ?? 0);
}

function holesIn({ types }: EventMemory, now: number): { reason: string; before: number }[] {
  const holes = eventType.options
    .map((type) => ({ type, end: types[type] ? holeEnd(types[type], now) : 0 }))
    .filter(({ end }) => end > now - RETENTION_PERIOD);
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
  take: PageConsumer,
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
    (before.cutAt ?? 0) > now - RETENTION_PERIOD ? (before.firstCutAt ?? before.cutAt) : null;
  const wasAway = before.readAt > 0 && now - before.readAt > EXPORT_WINDOW;
  // A complete week fills in what an earlier truncated export left out of that week.
  const filled = (at: number | null): number | null =>
    at !== null && week?.cutOff === false ? Math.min(at, now - EXPORT_WINDOW) : at;
  const memory = {
    weekAt: week ? now : before.weekAt,
    readAt: now,
    cutAt: cut ? now : filled(before.cutAt),
    firstCutAt: filled(firstCutAt) ?? (cut ? now : null),
    unreadUntil: wasAway ? now - EXPORT_WINDOW : before.unreadUntil,
  };
  return { memory, unreadable: last.unreadable };
}

function concernsEveryType({ kind, status, gettingToken }: Failure): boolean {
  return kind === "unreachable" || status === 429 || gettingToken === true;
}

/** Tells a broken type from a broken service, by a small call that has nothing to do with events. */
function isServiceDown(endpoint: EndpointClient): Promise<boolean> {
  return readLicences(endpoint).then(
    () => false,
    (error: unknown) => isUpstreamProblem(error) && isTransient(error.failure),
  );
}

/**
 * A timeout, a broken connection or a proxy's error page. Two in a row mean that the export is
 * down.
 */
function isUnanswered({ kind, status }: Failure): boolean {
  return status === undefined && kind !== "unreadable";
}

async function readEvents(
  endpoint: EndpointClient,
  take: PageConsumer,
  before: EventMemory,
  now: number,
): Promise<PassSummary> {
  const memory = { since: before.since ?? now - EXPORT_WINDOW, types: { ...before.types } };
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
      const isFirst = failures.size === 0;
      if (isFirst && isTransient(error.failure) && (await isServiceDown(endpoint))) throw error;
      failures.set(type, error);
      unansweredInRow = isUnanswered(error.failure) ? unansweredInRow + 1 : 0;
      if (unansweredInRow === 2 || failures.size === eventType.options.length) throw error;
    }
  }
  const [failure] = failures.values();
  const notRead = failure
    ? [`These could not be read: ${listed([...failures.keys()])}. ${failure.message}`]
    : [];
  const cutOff = truncatedTypes(memory, now).length > 0;
  return { ids: new Set(), unreadable, shortfall: null, notRead, cutOff, memory };
}

export const mirroredEvents: MirroredResource<SecurityEvent> = {
  ...shownIn(eventList, dashboards.overview),
  passEveryMs: 15 * MINUTE,
  readAhead: true,
  goneAfter: Infinity,
  holes: (memory, now) => holesIn(eventMemory.parse(memory), now),
  cutOffReason: (memory, readAt) => cutOffReason(truncatedTypes(eventMemory.parse(memory), readAt)),
  readAll: ({ endpoint }, take, { memory, now }) =>
    readEvents(endpoint, take, eventMemory.parse(memory), now),
  toItem: readEvent,
  save(trx, account, records, _readAt, arrival) {
    const save = (): Promise<void> => saveEvents(trx, account, records);
    if (!arrival) return save();
    const mirror = { account, resource: eventList.name };
    return noteArrivals(trx, { ...arrival, source: "event", mirror, records }, save);
  },
  remove: (trx, account, ids) => deleteByIds(trx, "events", account, ids),
};
