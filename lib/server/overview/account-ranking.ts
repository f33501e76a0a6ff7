import type { Freshness } from "@/lib/model/lists/list";
import {
  accountFigures,
  accountMeasure,
  accountMeasures,
  accountRanking,
  type AccountMeasure,
  type AccountRanking,
} from "@/lib/model/overview/account-ranking";
import { canAccess } from "@/lib/model/people/people";
import { servedCases } from "@/lib/server/cases/list";
import { reachableAccounts } from "@/lib/server/core/accounts/accounts";
import type { Context } from "@/lib/server/core/context";
import { openList } from "@/lib/server/core/lists/serve-list";
import type { ServedList } from "@/lib/server/core/lists/served-list";
import { servedDevices, servedUnmanaged } from "@/lib/server/devices/lists";
import { servedIncidents } from "@/lib/server/incidents/list";
import { servedCves } from "@/lib/server/patches/lists";

interface Column extends Freshness {
  /** Null for a zero that may be wrong. */
  figureIn: (account: string) => number | null;
}

const switchedOff = {
  reason: "This service is switched off for the account.",
  noAccess: true,
} as const;

export async function rankAccounts(context: Context, only?: string): Promise<AccountRanking> {
  const { accounts } = await reachableAccounts(context.db, context.actor.scope, only);

  async function column<Item>(name: AccountMeasure, served: ServedList<Item>): Promise<Column> {
    const search = { q: accountMeasures[name].q, account: only };
    const { query, scope, asOf, incomplete: missingData } = await openList(context, served, search);
    const totals = await query.totalsByAccount();
    const unserved = accounts.filter(({ id }) => !canAccess(scope, id));
    const incomplete = [
      ...missingData,
      ...unserved.map(({ id }) => ({ account: id, ...switchedOff })),
    ];
    const doubted = new Set(incomplete.map(({ account }) => account));
    return { asOf, incomplete, figureIn: (id) => totals.get(id) ?? (doubted.has(id) ? null : 0) };
  }
  const measures: Record<AccountMeasure, Column> = {
    critical: await column("critical", servedIncidents),
    openCases: await column("openCases", servedCases),
    criticalAndHigh: await column("criticalAndHigh", servedIncidents),
    pastTarget: await column("pastTarget", servedIncidents),
    isolated: await column("isolated", servedDevices),
    unprotected: await column("unprotected", servedDevices),
    exploitedFlaws: await column("exploitedFlaws", servedCves),
    unmanaged: await column("unmanaged", servedUnmanaged),
  };

  const items = accounts.map(({ id }) => ({
    account: id,
    figures: accountFigures.parse(
      Object.fromEntries(accountMeasure.options.map((name) => [name, measures[name].figureIn(id)])),
    ),
  }));
  // What is known to be open leads. Then an account that cannot be read, and last a quiet one.
  const compare = (one: (typeof items)[number], other: typeof one, unknown: number): number =>
    accountMeasure.options
      .map((name) => (other.figures[name] ?? unknown) - (one.figures[name] ?? unknown))
      .find(Boolean) ?? 0;
  items.sort((one, other) => compare(one, other, 0) || compare(one, other, 1));
  return { items, measures: accountRanking.shape.measures.parse(measures) };
}
