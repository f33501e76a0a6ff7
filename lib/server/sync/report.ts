import { routes } from "@/lib/api/routes";
import { revisionsOf } from "@/lib/db/revisions";
import type { AccountSync } from "@/lib/model/account";
import { auditList } from "@/lib/model/audit";
import type { ListDefinition } from "@/lib/model/list";
import { invalid, isProblem } from "@/lib/model/problem";
import { reachableAccounts } from "@/lib/server/connections/accounts";
import type { Context } from "@/lib/server/setup/context";
import { coverage } from "./freshness";
import { mirroredResources } from "./resources";
import { scheduleSync } from "./schedule";

async function callsToday({ upstreams }: Context, account: string): Promise<number | null> {
  try {
    return await (await upstreams.of(account)).callsToday();
  } catch (error) {
    // A key that cannot be decrypted is reported by the sync, among the account's reasons.
    if (isProblem(error)) return null;
    throw error;
  }
}

export async function syncReport(context: Context): Promise<{ items: AccountSync[] }> {
  const { parts } = await coverage(context, mirroredResources);
  const items = parts.map(async (part) => ({
    ...part,
    callsToday: await callsToday(context, part.account),
  }));
  return { items: await Promise.all(items) };
}

export async function syncNow(
  context: Context,
  { list, account }: { list?: string | undefined; account?: string | undefined },
): Promise<{ items: AccountSync[] }> {
  const { db, actor, now } = context;
  const { accounts } = await reachableAccounts(db, actor.scope, account);
  const resources = mirroredResources.filter(
    (resource) => resource.list === (list ?? resource.list),
  );
  if (resources.length === 0) throw invalid("list", "is not one that is read from the upstream");
  await scheduleSync(
    db,
    accounts.map(({ id }) => id),
    now(),
    resources,
  );
  return syncReport(context);
}

export async function currentRevisions({ db, actor }: Context): Promise<Record<string, number>> {
  const revisions = await revisionsOf(db, actor.scope);
  const entryOf = ({ name, mirror = name }: ListDefinition): [string, number] => {
    const sources = new Set([
      mirror,
      ...mirroredResources.filter(({ list }) => list === mirror).map((one) => one.name),
    ]);
    return [name, [...sources].reduce((sum, source) => sum + (revisions.get(source) ?? 0), 0)];
  };
  return Object.fromEntries(
    [...routes.values()].flatMap(({ list }) =>
      list && list.name !== auditList.name ? [entryOf(list)] : [],
    ),
  );
}
