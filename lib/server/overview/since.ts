import { recordLook } from "@/lib/db/overview/visits";
import { figureOf } from "@/lib/model/overview/figures";
import {
  happenedSince,
  happening,
  happenings,
  type HappenedSince,
  type Happening,
} from "@/lib/model/overview/since";
import { invalid } from "@/lib/model/problem";
import { MINUTE, SECOND, toIso } from "@/lib/model/time/time";
import type { Context } from "@/lib/server/core/context";
import { openList } from "@/lib/server/core/lists/serve-list";
import { histogramOf } from "@/lib/server/core/lists/summaries";
import { servedOperations } from "@/lib/server/core/operations/list";
import { servedIncidents } from "@/lib/server/incidents/list";

/** A shorter absence, such as a reload or a look at an incident, does not end a visit. */
const VISIT_ENDS_AFTER = 30 * MINUTE;

export async function visitOverview({
  db,
  actor,
  now,
}: Context): Promise<{ lastVisit: string | null }> {
  return { lastVisit: toIso(await recordLook(db, actor.id, now(), VISIT_ENDS_AFTER)) };
}

export async function whatHappened(
  context: Context,
  { account, since: asked }: { account?: string | undefined; since: string },
): Promise<HappenedSince> {
  const start = Date.parse(asked);
  if (start > context.now()) throw invalid("since", "is in the future");
  const since = toIso(Math.floor(start / SECOND) * SECOND).replace(".000Z", "Z");

  async function count(name: Happening): Promise<[Happening, number | null]> {
    const { path, q } = happenings[name];
    const search = { q: q(since), account };
    const list = await (path === "/incidents"
      ? openList(context, servedIncidents, search)
      : openList(context, servedOperations, search));
    return [name, figureOf(await list.query.total(), list)];
  }
  const figures = [];
  for (const name of happening.options) figures.push(await count(name));
  const q = happenings.newIncidents.q(since);
  const { buckets, asOf, incomplete } = await histogramOf(context, servedIncidents, { q, account });
  return {
    since,
    figures: happenedSince.shape.figures.parse(Object.fromEntries(figures)),
    // The first bar begins on a round time, and has counted only from `since`.
    incidents: buckets.map((bucket, index) => (index === 0 ? { ...bucket, from: since } : bucket)),
    asOf,
    incomplete,
  };
}
