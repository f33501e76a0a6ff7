// The vendor's totals for its last 30 days, and Parapet's snapshots before them.
import { Searcher } from "@/lib/db/engine/searcher";
import { riskHistory, type RiskHistory } from "@/lib/db/reports/snapshots";
import type { Freshness } from "@/lib/model/lists/list";
import { addDays, dayOf, daysFrom } from "@/lib/model/reports/period";
import { eachLevel, type RiskDashboard, type TrendDay } from "@/lib/model/risk/risk";
import { formatDay } from "@/lib/model/time/time-format";
import type { Context } from "@/lib/server/core/context";
import { mirrorCoverage } from "@/lib/server/core/sync/freshness";
import { riskTrend } from "./mirror";

const VENDOR_DAYS = 30;

type Trend = Pick<RiskDashboard, "trend" | "trendHoles" | "trendNote">;

function sumsByDay(days: readonly TrendDay[]): TrendDay[] {
  const sums = new Map<string, TrendDay>();
  for (const day of days) {
    const sum = sums.get(day.date);
    sums.set(day.date, {
      date: day.date,
      ...eachLevel((level) => day[level] + (sum?.[level] ?? 0)),
    });
  }
  return [...sums.values()];
}

/** A sum that lacks an account's outage would look like a good day, so it is left out. */
function wholeDays({ sums, spans }: RiskHistory): RiskHistory["sums"] {
  return sums.filter(
    ({ date, accounts }) =>
      accounts === spans.filter(({ first, last }) => first <= date && date <= last).length,
  );
}

export async function trendCard(
  context: Context,
  { account, days }: { account?: string | undefined; days: number },
): Promise<Trend & { card: Freshness }> {
  const { values, ...card } = await riskTrend.stored(context, { account });
  const today = dayOf(context.now(), "UTC");
  const since = addDays(today, -days);
  const recent = sumsByDay([...values.values()].flat().filter(({ date }) => date >= since));
  let history: RiskHistory = { sums: [], spans: [] };
  if (days > VENDOR_DAYS) {
    const { scope } = await mirrorCoverage(context, [riskTrend], account);
    history = await riskHistory(new Searcher(context.db, context), scope, since);
  }
  const [vendorStart = today] = recent.map(({ date }) => date).sort();
  const earlier = wholeDays(history).filter(({ date }) => date < vendorStart);
  const trend = [...earlier.map(({ accounts, ...day }) => day), ...recent].sort((one, other) =>
    one.date.localeCompare(other.date),
  );
  const known = new Set(trend.map(({ date }) => date));
  const all = daysFrom(trend[0]?.date ?? today, trend.at(-1)?.date ?? since);
  const lastPartial = earlier
    .filter(({ accounts }) => accounts < values.size)
    .map(({ date }) => date)
    .sort()
    .at(-1);
  return {
    trend,
    trendHoles: all.filter((date) => !known.has(date)),
    trendNote: lastPartial
      ? `Up to ${formatDay(lastPartial)}, the trend lacks accounts that have no history yet.`
      : null,
    card,
  };
}
