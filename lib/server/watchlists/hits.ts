import type { ListQuery } from "@/lib/api/list-route";
import type { Input, ResponseOf } from "@/lib/api/route";
import type { sweep } from "@/lib/api/watchlists/watchlists";
import { accountsWithJob } from "@/lib/db/jobs/jobs";
import type { Db } from "@/lib/db/engine/database";
import { syncStatesOf } from "@/lib/db/sync/sync-states";
import { indicatorHitSource } from "@/lib/db/watchlists/hits";
import { givenRanges, storedRanges, type Ranges } from "@/lib/db/watchlists/ranges";
import { oldestIncidents, tallyHits } from "@/lib/db/watchlists/tallies";
import type { ListPage, MissingData } from "@/lib/model/lists/list";
import { distinctMissingData } from "@/lib/model/overview/figures";
import type { AccountScope } from "@/lib/model/people/people";
import { toIso } from "@/lib/model/time/time";
import type { HitSummary, IndicatorHit, SubjectType } from "@/lib/model/watchlists/watchlist";
import { reachableAccounts, scopeOf } from "@/lib/server/core/accounts/accounts";
import type { ActorContext, Context } from "@/lib/server/core/context";
import { openList, serveList } from "@/lib/server/core/lists/serve-list";
import type { ServedList } from "@/lib/server/core/lists/served-list";
import { coverage } from "@/lib/server/core/sync/freshness";
import { ownMemory } from "@/lib/server/core/sync/full-pass";
import { rederiveJobName } from "@/lib/server/core/sync/rederive";
import { RETENTION_PERIOD, type MirroredResource } from "@/lib/server/core/sync/resource";
import { eventMemory, mirroredEvents } from "@/lib/server/events/mirror";
import { mirroredIncidents } from "@/lib/server/incidents/mirror";
import { mirroredPatches } from "@/lib/server/patches/lists";
import { findWatchlist } from "./changes";
import { readGiven } from "./given";

interface Reading {
  asOf: string | null;
  incomplete: MissingData[];
}

/** By account, how fresh one source is, and what of it was not read. */
async function readingsOf(
  context: ActorContext,
  resource: MirroredResource,
  only?: string,
): Promise<Map<string, Reading>> {
  const { parts } = await coverage(context, context.actor.scope, [resource], only);
  const reindexing = await accountsWithJob(context.db, rederiveJobName(resource));
  const reason = `The stored ${resource.noun.many} are being indexed after an upgrade, so some hits may be missing.`;
  return new Map(
    parts.map(({ account, asOf, missingData }) => [
      account,
      {
        asOf,
        incomplete: reindexing.includes(account)
          ? [...missingData, { account, reason }]
          : missingData,
      },
    ]),
  );
}

const sources = { incident: mirroredIncidents, event: mirroredEvents, device: mirroredPatches };

function servedHits(db: Db, ranges: Ranges): ServedList<IndicatorHit> {
  return {
    source: indicatorHitSource(db, ranges),
    async coverage(context, only) {
      const { scope } = await reachableAccounts(context.db, context.actor.scope, only);
      const all: Reading[] = [];
      for (const resource of Object.values(sources))
        all.push(...(await readingsOf(context, resource, only)).values());
      return {
        scope,
        asOf: all.flatMap(({ asOf }) => asOf ?? []).sort()[0] ?? null,
        incomplete: distinctMissingData(all.flatMap(({ incomplete }) => incomplete)),
      };
    },
    csv: ["account", "indicatorType", "indicator", "timestamp", "title", "host", "severity"],
    moreCsv: { foundIn: ({ subject }) => subject.type, id: ({ subject }) => subject.id },
  };
}

const within = (context: Context, scope: AccountScope): Context => ({
  ...context,
  actor: { ...context.actor, scope },
});

const noHits = { incidents: 0, events: 0, patches: 0, lastAt: null, devices: 0 };

/** By account, from when its events have been read, whether or not there were any. */
async function eventsSince(db: Db, scope: AccountScope): Promise<Map<string, number | null>> {
  const states = await syncStatesOf(db, scope, [mirroredEvents.name]);
  return new Map(
    states
      .filter(({ part }) => part === "pass")
      .map((pass) => [pass.account, eventMemory.parse(ownMemory(pass)).since ?? null]),
  );
}

async function summaryOf(context: Context, ranges: Ranges, searched: number): Promise<HitSummary> {
  const { db, actor } = context;
  const tallies = await tallyHits(
    (await openList(context, servedHits(context.db, ranges), { q: "" })).query,
  );
  const ids = (await reachableAccounts(db, actor.scope)).accounts.map(({ id }) => id);
  async function reachOf(
    source: SubjectType,
    starts?: ReadonlyMap<string, number | null>,
  ): Promise<(account: string) => Reading & { since: string | null }> {
    const readings = await readingsOf(context, sources[source]);
    return (account) => {
      const { asOf = null, incomplete = [] } = readings.get(account) ?? {};
      // Missing patches are a snapshot, and so is a source that holds nothing.
      const start = starts?.get(account) ?? null;
      // An open incident outlives the retention that has removed the others of its time.
      const since =
        start === null ? asOf : toIso(Math.max(start, context.now() - RETENTION_PERIOD));
      return { asOf, incomplete, since: asOf && since };
    };
  }
  const [incident, event, device] = [
    await reachOf("incident", await oldestIncidents(db, ids)),
    await reachOf("event", await eventsSince(db, actor.scope)),
    await reachOf("device"),
  ];
  const counted = new Map(tallies.accounts.map((one) => [one.account, one]));
  const accounts = ids.map((account) => ({
    ...(counted.get(account) ?? noHits),
    account,
    sources: { incident: incident(account), event: event(account), device: device(account) },
  }));
  return { ...tallies, searched, accounts };
}

export async function sweepFor(
  context: Context,
  { query, body }: Input<typeof sweep>,
): Promise<ResponseOf<typeof sweep> | Response> {
  const confined = within(context, await scopeOf(context, body.accounts));
  const indicators = await readGiven(body.indicators);
  const ranges = await givenRanges(context.db, indicators);
  const page = await serveList(confined, servedHits(context.db, ranges), query);
  if (page instanceof Response || query.cursor !== undefined) return page;
  return { ...page, summary: await summaryOf(confined, ranges, indicators.length) };
}

export async function watchlistHits(
  context: Context,
  id: string,
  query: ListQuery,
): Promise<ListPage<IndicatorHit> | Response> {
  const { accounts } = await findWatchlist(context.db, context.actor.scope, id);
  return serveList(within(context, accounts), servedHits(context.db, storedRanges(id)), query);
}

export async function watchlistSummary(
  context: Context,
  id: string,
  account?: string,
): Promise<HitSummary> {
  const { accounts, indicatorCount } = await findWatchlist(context.db, context.actor.scope, id);
  const { scope } = await reachableAccounts(context.db, accounts, account);
  return summaryOf(within(context, scope), storedRanges(id), indicatorCount);
}
