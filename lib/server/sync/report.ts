import { routes } from "@/lib/api/routes";
import { revisionsOf } from "@/lib/db/revisions";
import type { AccountSync } from "@/lib/model/account";
import { auditList } from "@/lib/model/audit";
import { operationList } from "@/lib/model/operation-list";
import { dashboards } from "@/lib/model/overview";
import { invalid, isProblem } from "@/lib/model/problem";
import { reachableAccounts } from "@/lib/server/connections/accounts";
import type { Context } from "@/lib/server/setup/context";
import { coverage } from "./freshness";
import type { MirroredResource } from "./resource";
import { mirroredResources } from "./resources";
import { scheduleSync } from "./schedule";
import { scheduleUnlessRecent } from "./urgency";

const lists = new Map(
  [...routes.values()].flatMap(({ list }) => (list ? [[list.name, list]] : [])),
);
const mirrorOf = (name: string): string => lists.get(name)?.mirror ?? name;

function resourcesBehind(name: string): MirroredResource[] {
  return mirroredResources.filter((resource) => resource.lists.includes(mirrorOf(name)));
}

async function callsToday({ upstreams }: Context, account: string): Promise<number | null> {
  try {
    return await (await upstreams.of(account)).callsToday();
  } catch (error) {
    // A key that cannot be decrypted is reported by the sync, among the account's reasons.
    if (isProblem(error)) return null;
    throw error;
  }
}

export async function syncReport(
  context: Context,
  only?: string,
): Promise<{ items: AccountSync[] }> {
  const { parts } = await coverage(context, mirroredResources, only);
  const calls = new Map<string, number | null>();
  for (const { account } of parts) {
    if (!calls.has(account)) calls.set(account, await callsToday(context, account));
  }
  return { items: parts.map((part) => ({ ...part, callsToday: calls.get(part.account) ?? null })) };
}

export async function syncNow(
  context: Context,
  { list, account }: { list?: string | undefined; account?: string | undefined },
): Promise<{ items: AccountSync[] }> {
  const { db, actor, now } = context;
  const { accounts } = await reachableAccounts(db, actor.scope, account);
  const resources = list === undefined ? mirroredResources : resourcesBehind(list);
  if (resources.length === 0) throw invalid("list", "is not one that is read from the upstream");
  const ids = accounts.map(({ id }) => id);
  // Ten people refreshing a list of 200 accounts must not spend the day's calls.
  if (list !== undefined && account === undefined)
    await scheduleUnlessRecent(context, ids, resources, 1 / 2);
  else await scheduleSync(db, ids, now(), resources);
  return syncReport(context, account);
}

export async function currentRevisions({ db, actor }: Context): Promise<Record<string, number>> {
  const revisions = await revisionsOf(db, actor.scope);
  const revisionOf = (name: string): number => {
    const own = name === dashboards.overview ? operationList.name : mirrorOf(name);
    const sources = new Set([own, ...resourcesBehind(name).map((resource) => resource.name)]);
    return [...sources].reduce((sum, source) => sum + (revisions.get(source) ?? 0), 0);
  };
  const names = [...lists.keys(), ...Object.values(dashboards)];
  return Object.fromEntries(
    names.filter((name) => name !== auditList.name).map((name) => [name, revisionOf(name)]),
  );
}
