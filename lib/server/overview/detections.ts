import { facetOf } from "@/lib/db/lists/facets";
import { syncStatesOf } from "@/lib/db/sync/sync-states";
import { eventTypeLabels } from "@/lib/model/events/event";
import type { Freshness, MissingData } from "@/lib/model/lists/list";
import { figureOf, mergedFreshness, sumOf } from "@/lib/model/overview/figures";
import {
  detectionMeasure,
  measureTerms,
  type Counter,
  type Detection,
  type DetectionMeasure,
  type EventCounts,
} from "@/lib/model/overview/overview";
import { HOUR, toIso } from "@/lib/model/time/time";
import type { Context } from "@/lib/server/core/context";
import { openList } from "@/lib/server/core/lists/serve-list";
import type { MirroredFigure } from "@/lib/server/core/sync/figure";
import { mirrorCoverage } from "@/lib/server/core/sync/freshness";
import { ownMemory } from "@/lib/server/core/sync/full-pass";
import { servedEvents } from "@/lib/server/events/list";
import { eventMemory, mirroredEvents } from "@/lib/server/events/mirror";
import { countedTypes } from "@/lib/upstream/endpoint/counters";
import { eventCounters } from "./mirror";
import { startOf, type PeriodRequest } from "./period";

/** Each account's counter of each type, from the first source that has one. */
async function countersOf(
  context: Context,
  request: PeriodRequest,
  sources: readonly MirroredFigure<Counter[]>[],
): Promise<Freshness & { byAccount: Map<string, Counter[]> }> {
  const stored = await Promise.all(sources.map((source) => source.stored(context, request)));
  const byAccount = new Map<string, Counter[]>();
  const readings = stored.flatMap(({ values, incomplete }) =>
    Array.from(values, ([account, counters]) => {
      const stale = incomplete.some((missing) => missing.account === account);
      return { account, counters, stale };
    }),
  );
  for (const { account, counters } of readings.sort((one, other) => +one.stale - +other.stale)) {
    const known = byAccount.get(account) ?? [];
    const more = counters.filter(({ type }) => !known.some((one) => one.type === type));
    byAccount.set(account, [...known, ...more]);
  }
  return { ...mergedFreshness(stored), byAccount };
}

/** Names the accounts that do not count a type which is in the sum. */
function uncounted(byAccount: Map<string, Counter[]>): MissingData[] {
  const summed = new Set([...byAccount.values()].flat().map(({ type }) => type));
  return [...byAccount].flatMap(([account, counters]) => {
    const missing = [...summed].filter((type) => !counters.some((one) => one.type === type));
    const names = missing.map((type) => eventTypeLabels[type]).join(", ");
    const reason = `The vendor does not count these, and the product may not have them: ${names}.`;
    return missing.length > 0 ? { account, reason } : [];
  });
}

async function whyListDiffers(
  context: Context,
  account: string | undefined,
  since: string,
): Promise<string> {
  const { scope, incomplete } = await mirrorCoverage(context, [mirroredEvents], account);
  const starts = (await syncStatesOf(context.db, scope, [mirroredEvents.name])).map(
    (state) => eventMemory.parse(ownMemory(state)).since ?? 0,
  );
  const storedFrom = Math.max(0, ...starts);
  if (storedFrom > Date.parse(since) + HOUR) {
    const day = toIso(storedFrom).slice(0, 10);
    return `The vendor counts the whole period, but gives only seven days of events, so the list begins on ${day}.`;
  }
  return incomplete.length > 0
    ? "The event list is incomplete, and says why."
    : "The vendor's counters and its events are read at different moments, and a counter may include repeats of one event.";
}

export async function detectionsOf(
  context: Context,
  request: PeriodRequest,
  sources: readonly MirroredFigure<Counter[]>[] = [eventCounters],
  since: string = startOf(request, context.now()),
): Promise<EventCounts> {
  const { account } = request;
  const { byAccount, ...freshness } = await countersOf(context, request, sources);
  const listedBy = async (measure: DetectionMeasure): Promise<(type: string) => number> => {
    const q = `after:${since}${measureTerms[measure]}`;
    const { query } = await openList(context, servedEvents, { q, account });
    const counts = await facetOf(query, "type");
    return (type) => counts.find(({ value }) => value === type)?.count ?? 0;
  };
  const [count, ran, reachedData] = await Promise.all([
    listedBy("count"),
    listedBy("ran"),
    listedBy("reachedData"),
  ]);

  const counters = [...byAccount.values()].flat();
  const items = countedTypes.flatMap((type): Detection | [] => {
    const own = counters.filter((one) => one.type === type);
    if (own.length === 0) return [];
    const sum = (field: Exclude<keyof Counter, "type">): number | null => {
      const total = sumOf(own, (one) => one[field]);
      return total === null ? null : figureOf(total, freshness);
    };
    return {
      type,
      count: sum("count"),
      ran: sum("ran"),
      reachedData: sum("reachedData"),
      madeConnections: sum("madeConnections"),
      devices: sum("devices"),
      listed: { count: count(type), ran: ran(type), reachedData: reachedData(type) },
    };
  });
  const differs = items.some((item) =>
    detectionMeasure.options.some(
      (measure) => (item[measure] ?? item.listed[measure]) !== item.listed[measure],
    ),
  );
  return {
    since,
    items,
    difference: differs ? await whyListDiffers(context, account, since) : null,
    asOf: freshness.asOf,
    incomplete: [...freshness.incomplete, ...uncounted(byAccount)],
  };
}
