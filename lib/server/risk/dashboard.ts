import { openIncidentTimes } from "@/lib/db/incidents/device-incidents";
import { facetOf } from "@/lib/db/lists/facets";
import type { Freshness } from "@/lib/model/lists/list";
import { figureOf, mergedFreshness, sumOf } from "@/lib/model/overview/figures";
import {
  eachLevel,
  riskLabels,
  riskLevel,
  riskQuery,
  severityOrder,
  type RiskDashboard,
  type RiskNarrowing,
} from "@/lib/model/risk/risk";
import { formatCount } from "@/lib/model/text/words";
import type { Context } from "@/lib/server/core/context";
import { openList } from "@/lib/server/core/lists/serve-list";
import { mirrorCoverage } from "@/lib/server/core/sync/freshness";
import { servedDevices } from "@/lib/server/devices/lists";
import { mirroredDevices } from "@/lib/server/devices/mirror";
import { mirroredFactors, mirroredRiskLevels } from "@/lib/server/devices/risk";
import { mirroredIncidents } from "@/lib/server/incidents/mirror";
import { detectedRisks, riskSummary } from "./mirror";
import { trendCard } from "./trend";

interface Request extends RiskNarrowing {
  account?: string | undefined;
  days: number;
}

type Card<Field extends keyof RiskDashboard> = Pick<RiskDashboard, Field> & { card: Freshness };

const DEVICES_TO_FIX_FIRST = 7;

const isNarrowed = ({ type, platform }: Request): boolean => (type ?? platform) !== undefined;

/** Counted by the device list itself, so that each figure is the total of the list that it opens. */
async function devicesBy(
  context: Context,
  field: string,
  request: Request,
): Promise<Map<string, number>> {
  const search = { q: riskQuery("", request), account: request.account };
  const counts = await facetOf((await openList(context, servedDevices, search)).query, field);
  return new Map(counts.map(({ value, count }) => [value, count]));
}

async function levelsCard(
  context: Context,
  request: Request,
  card: Freshness,
): Promise<Card<"levels" | "unassessed" | "levelsNote">> {
  const { account } = request;
  const counts = await devicesBy(context, "risk", request);
  const listed = eachLevel((level) => counts.get(level) ?? 0);
  const own = {
    levels: eachLevel((level) => figureOf(listed[level], card)),
    unassessed: counts.get("unknown") ?? 0,
    card,
  };
  const summary = await riskSummary.stored(context, { account });
  if (isNarrowed(request) || summary.incomplete.length > 0) return { ...own, levelsNote: null };

  const reported = eachLevel(
    (level) => sumOf([...summary.values.values()], (one) => one[level]) ?? 0,
  );
  const differing = riskLevel.options.filter((level) => reported[level] !== listed[level]);
  if (differing.length === 0) return { ...own, levelsNote: null };
  if (card.incomplete.length > 0) {
    const levelsNote =
      "These are the vendor's totals. The device list is incomplete, so a level may open other devices than it counts.";
    return { ...own, levels: reported, levelsNote };
  }
  const totals = differing.map((level) => `${riskLabels[level]} ${formatCount(reported[level])}`);
  return {
    ...own,
    levelsNote: `The vendor's own totals, read at another moment, differ: ${totals.join(", ")}.`,
  };
}

async function factorsCard(
  context: Context,
  request: Request,
): Promise<Card<"factors" | "factorsRead">> {
  const { account } = request;
  const byFactor = await mirrorCoverage(context, [mirroredFactors], account);
  const listing = mergedFreshness([
    byFactor,
    await mirrorCoverage(context, [mirroredDevices], account),
  ]);
  const { values, ...reporting } = await detectedRisks.stored(context, { account });
  const counts = await devicesBy(context, "factor", request);
  const detected = [...values.values()].flat();
  const names = new Set([...detected.map(({ factor }) => factor), ...counts.keys()]);
  names.delete("unknown");

  const factors = [...names].flatMap((factor) => {
    const reports = detected.filter((one) => one.factor === factor);
    const listed = counts.get(factor.replace(/^unknown-.*/, "unknown")) ?? 0;
    if (
      listed === 0 &&
      (reports.length === 0 || (isNarrowed(request) && listing.incomplete.length === 0))
    )
      return [];
    // Accounts may judge one factor differently, and the worst counts.
    const [severity = "unknown"] = reports
      .map((one) => one.severity)
      .sort((one, other) => severityOrder(one) - severityOrder(other));
    const reported = isNarrowed(request)
      ? null
      : figureOf(sumOf(reports, (one) => one.devices) ?? 0, reporting);
    return { factor, severity, devices: figureOf(listed, listing), reported };
  });
  factors.sort(
    (one, other) =>
      severityOrder(one.severity) - severityOrder(other.severity) ||
      (other.devices ?? other.reported ?? 0) - (one.devices ?? one.reported ?? 0),
  );
  return { factors, factorsRead: byFactor.asOf, card: mergedFreshness([listing, reporting]) };
}

async function fixFirstCard(
  context: Context,
  request: Request,
  card: Freshness,
): Promise<Card<"fixFirst">> {
  const search = { q: riskQuery("risk:critical,high,medium", request), account: request.account };
  const { query } = await openList(context, servedDevices, search);
  const { items } = await query.page({ sort: "-risk", limit: DEVICES_TO_FIX_FIRST });
  const fixFirst = items.map(async (device) => {
    const { account, id, hostName, risk: level, riskCounts } = device;
    const open = (await openIncidentTimes(context.db, account, [device])).get(id)?.length ?? 0;
    const openIncidents = figureOf(
      open,
      await mirrorCoverage(context, [mirroredIncidents], account),
    );
    return {
      account,
      id,
      hostName,
      level,
      counts: riskCounts ?? { critical: 0, high: 0, medium: 0 },
      openIncidents,
    };
  });
  return { fixFirst: await Promise.all(fixFirst), card };
}

export async function riskDashboardOf(context: Context, request: Request): Promise<RiskDashboard> {
  const assessed = await mirrorCoverage(
    context,
    [mirroredDevices, mirroredRiskLevels],
    request.account,
  );
  const [levels, trend, factors, fixFirst] = await Promise.all([
    levelsCard(context, request, assessed),
    trendCard(context, request),
    factorsCard(context, request),
    fixFirstCard(context, request, assessed),
  ]);
  const cards = {
    levels: levels.card,
    trend: trend.card,
    factors: factors.card,
    fixFirst: fixFirst.card,
  };
  return {
    ...levels,
    ...trend,
    ...factors,
    ...fixFirst,
    ...mergedFreshness(Object.values(cards)),
    cards,
  };
}
