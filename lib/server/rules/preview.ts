// What a rule would have done. It runs the rule's own search and guards, and changes nothing.
import type { ResponseOf } from "@/lib/api/route";
import type { listClosable } from "@/lib/api/rules";
import { findIncident } from "@/lib/db/incidents/incidents";
import { ListQuery } from "@/lib/db/lists/query";
import {
  countByFacts,
  groupMatches,
  listMatches,
  type Matches,
  type MatchGroup,
} from "@/lib/db/rules/matching";
import { liveRules } from "@/lib/db/rules/rules";
import { limits } from "@/lib/model/limits";
import { ACCOUNT, type Freshness } from "@/lib/model/lists/list";
import { commonScope, type AccountScope } from "@/lib/model/people/people";
import { invalid } from "@/lib/model/problem";
import { triageVerdict } from "@/lib/model/rules/guards";
import type { RulePreview, Verdict } from "@/lib/model/rules/preview";
import { inHindsight, isOpen } from "@/lib/model/rules/rule-search";
import type { Search } from "@/lib/model/search/parse";
import { DAY, toIso } from "@/lib/model/time/time";
import type { Context } from "@/lib/server/core/context";
import { servedIncidents } from "@/lib/server/incidents/list";
import { replayContainment } from "./contain-preview";
import { readEffect, type Effect } from "./effect";
import { readDirectory, readRule } from "./readiness";

const SAMPLES = 8;

/** The searches of the contain rules, each confined to its accounts. */
async function containSearches({ db, now }: Context, scope: AccountScope): Promise<Search[]> {
  const rules = (await liveRules(db, now())).filter(({ action }) => action === "contain");
  if (rules.length === 0) return [];
  const directory = await readDirectory(db);
  return rules.flatMap((rule): Search | [] => {
    const { search } = readRule(rule, directory, now());
    const values = commonScope(scope, rule.settings.accounts);
    if (!search || values.length === 0) return [];
    if (values === "all") return inHindsight(search);
    return {
      type: "all",
      of: [
        { type: "field", field: ACCOUNT, conditions: [{ type: "oneOf", values }] },
        inHindsight(search),
      ],
    };
  });
}

async function matchesOf(
  context: Context,
  effect: Effect,
): Promise<Freshness & { past: () => Promise<Matches>; open: () => Promise<Matches> }> {
  const { scope: wanted, search } = await readEffect(context, effect);
  const within = { ...context, actor: { ...context.actor, scope: wanted } };
  const { scope, asOf, incomplete } = await servedIncidents.coverage(within, undefined, search);
  const now = context.now();
  const overruling = effect.action.kind === "close" ? await containSearches(context, scope) : [];
  const of = async (searched: Search): Promise<Matches> => ({
    query: await ListQuery.open(context, servedIncidents.source, { scope, now }, searched),
    overruling,
    scope,
    now,
  });
  return {
    asOf,
    incomplete,
    past: () => of(inHindsight(search)),
    open: () => of({ type: "all", of: [search, isOpen] }),
  };
}

export type JudgedGroup = MatchGroup & { verdict: Verdict };

const total = (groups: readonly { count: number }[]): number =>
  groups.reduce((sum, { count }) => sum + count, 0);

function heldBack(groups: readonly JudgedGroup[]): RulePreview["heldBack"] {
  const byGuard = new Map<string, { verdict: Verdict; count: number }>();
  for (const { verdict, count } of groups)
    if (verdict.guard)
      byGuard.set(verdict.guard, {
        verdict,
        count: count + (byGuard.get(verdict.guard)?.count ?? 0),
      });
  return [...byGuard.values()].sort((a, b) => b.count - a.count);
}

/** Real threats come first, then what a guard would stop, then what people judged, then the newest. */
async function samplesOf(
  { db }: Context,
  groups: readonly JudgedGroup[],
): Promise<RulePreview["samples"]> {
  const rank = ({ disposition, verdict }: JudgedGroup): number =>
    [disposition === "truePositive", verdict.does !== "act", disposition !== "none", true].indexOf(
      true,
    );
  const samples: RulePreview["samples"] = [];
  for (const { verdict, ...key } of groups
    .toSorted((a, b) => rank(a) - rank(b) || b.day - a.day)
    .slice(0, SAMPLES)) {
    const incident = await findIncident(db, "all", key);
    if (incident) samples.push({ ...incident, verdict });
  }
  return samples;
}

export async function previewOf(
  context: Context,
  { days, ...effect }: Effect & { days: number },
): Promise<RulePreview> {
  const { action } = effect;
  const { asOf, incomplete, past, open } = await matchesOf(context, effect);
  const since = context.now() - days * DAY;
  const judge = (group: MatchGroup): JudgedGroup => ({
    ...group,
    verdict: triageVerdict(action, group.facts),
  });
  const that = (groups: JudgedGroup[], does: Verdict["does"]): JudgedGroup[] =>
    groups.filter(({ verdict }) => verdict.does === does);

  const matches = await past();
  const [grouped, replayed, openNow] = await Promise.all([
    groupMatches(matches, since),
    action.kind === "contain"
      ? replayContainment(context, await listMatches(matches, since))
      : null,
    action.kind === "close" ? countByFacts(await open(), 0) : [],
  ]);
  const groups = replayed?.groups ?? grouped.groups.map(judge);
  const touched = groups.filter(({ verdict }) => verdict.does !== "skip");
  const perDay = new Map<number, number>();
  for (const { day, count } of groups) perDay.set(day, count + (perDay.get(day) ?? 0));
  const firstDay = Math.floor(since / DAY);
  return {
    asOf,
    incomplete,
    matched: total(groups),
    wouldAct: total(that(groups, "act")),
    wouldAsk: total(that(groups, "ask")),
    judged: total(touched.filter(({ disposition }) => disposition !== "none")),
    truePositives: total(touched.filter(({ disposition }) => disposition === "truePositive")),
    hosts: grouped.hosts,
    openNow: total(openNow.filter(({ facts }) => triageVerdict(action, facts).does === "act")),
    heldBack: heldBack(groups),
    byDay: Array.from({ length: days + 1 }, (_, day) => ({
      day: toIso((firstDay + day) * DAY).slice(0, 10),
      count: perDay.get(firstDay + day) ?? 0,
    })),
    samples: await samplesOf(context, groups),
    containment: replayed?.containment ?? null,
  };
}

export async function closableNow(
  context: Context,
  effect: Effect,
): Promise<ResponseOf<typeof listClosable>> {
  if (effect.action.kind !== "close") throw invalid("action.kind", "must be close");
  const matches = await listMatches(await (await matchesOf(context, effect)).open(), 0);
  const items = matches.filter(({ facts }) => triageVerdict(effect.action, facts).does === "act");
  return { items: items.slice(0, limits.operationTargets), total: items.length };
}
