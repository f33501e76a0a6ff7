import { crc32 } from "node:zlib";
import { routes } from "@/lib/api/routes";
import { countSetAside } from "@/lib/db/activity/cursors";
import { inTransaction } from "@/lib/db/engine/database";
import { backdateMissing } from "@/lib/db/sync/mirror-records";
import { revisionsOf } from "@/lib/db/sync/revisions";
import { auditList } from "@/lib/model/audit/audit-list";
import { caseList } from "@/lib/model/cases/case-list";
import {
  ACCOUNTS_REVISION,
  accountSync,
  type AccountSync,
  type SyncProgress,
} from "@/lib/model/connections/account";
import { incidentList } from "@/lib/model/incidents/incident-list";
import type { DoubtedList } from "@/lib/model/lists/list";
import { operationList } from "@/lib/model/operations/operation-list";
import { dashboards } from "@/lib/model/overview/overview";
import { invalid, isProblem } from "@/lib/model/problem";
import { counted } from "@/lib/model/text/words";
import { DAY } from "@/lib/model/time/time";
import { reachableAccounts } from "@/lib/server/core/accounts/accounts";
import type { KeyCalls } from "@/lib/server/core/accounts/call-counter";
import type { ActorContext, Context } from "@/lib/server/core/context";
import { coverage, missingDataIn } from "./freshness";
import { mirrorLock, type MirroredResource } from "./resource";
import { scheduleSync } from "./schedule";
import { scheduleUnlessRecent } from "./prefetch";

const lists = new Map(
  [...routes.values()].flatMap(({ list }) => (list ? [[list.name, list]] : [])),
);
const mirrorOf = (name: string): string => lists.get(name)?.mirror ?? name;

function resourcesBehind({ resources }: ActorContext, name: string): MirroredResource[] {
  const origins = lists.get(name)?.madeFrom ?? [mirrorOf(name)];
  return resources.filter((resource) => resource.lists.some((list) => origins.includes(list)));
}

async function callsOf({ upstreams }: Context, account: string): Promise<KeyCalls | null> {
  try {
    return (await upstreams.of(account)).calls;
  } catch (error) {
    // A key that cannot be decrypted is reported by the sync, among the account's reasons.
    if (isProblem(error)) return null;
    throw error;
  }
}

type KeyFigures = Pick<AccountSync, "keyNumber" | "callsToday">;
const noKey: KeyFigures = { keyNumber: null, callsToday: null };

function setAsideReason(count: number): string {
  return `${counted(count, "change")} could not be processed in the last 24 hours, so a notice may be missing. The server’s log has the cause.`;
}

export async function syncReport(
  context: Context,
  only?: string,
  resource?: string,
): Promise<{ items: AccountSync[] }> {
  const resources = context.resources.filter(({ name }) => name === (resource ?? name));
  if (resources.length === 0) return { items: [] };
  const { parts } = await coverage(context, context.actor.scope, resources, only);
  const byKey = new Map<string, KeyFigures>();
  const byAccount = new Map<string, KeyFigures>();
  for (const account of new Set(parts.map((part) => part.account))) {
    const calls = await callsOf(context, account);
    if (!calls) continue;
    const figures = byKey.get(calls.keyDigest) ?? {
      keyNumber: byKey.size + 1,
      callsToday: await calls.today(),
    };
    byKey.set(calls.keyDigest, figures);
    byAccount.set(account, figures);
  }
  const setAside = await countSetAside(context.db, context.now() - DAY);
  const items = parts.map((part) => {
    const count = part.resource === incidentList.name && setAside.get(part.account);
    const incomplete = count ? [...part.incomplete, setAsideReason(count)] : part.incomplete;
    return { ...part, incomplete, ...(byAccount.get(part.account) ?? noKey) };
  });
  return { items: items.map((item) => accountSync.parse(item)) };
}

/** Roughly how much longer the first read of a resource takes if it comes last. */
const WEIGHT_OF_LAST = 15;

export async function firstReadProgress(context: Context): Promise<SyncProgress> {
  const { actor, resources } = context;
  const { parts } = await coverage(context, actor.scope, resources);
  const last = new Set(resources.filter(({ comesLast }) => comesLast).map(({ name }) => name));
  let [done, all] = [0, 0];
  for (const { resource, firstRead } of parts) {
    const weight = last.has(resource) ? WEIGHT_OF_LAST : 1;
    done += weight * (firstRead ?? 1);
    all += weight;
  }
  const pending = parts.filter(({ firstRead }) => firstRead !== null);
  const reading = [...new Set(pending.map(({ label }) => label))];
  return {
    percent: pending.length > 0 ? Math.min(99, Math.floor((100 * done) / all)) : 100,
    reading,
  };
}

export async function syncNow(
  context: Context,
  { list, account }: { list?: string | undefined; account?: string | undefined },
): Promise<{ items: AccountSync[] }> {
  const { db, actor, now } = context;
  const { accounts } = await reachableAccounts(db, actor.scope, account);
  const resources = list === undefined ? context.resources : resourcesBehind(context, list);
  if (resources.length === 0) throw invalid("list", "is not one that is read from the vendor");
  const ids = accounts.map(({ id }) => id);
  // Ten people refreshing a list of 200 accounts must not spend the day's calls.
  if (list !== undefined && account === undefined)
    await scheduleUnlessRecent(context, ids, resources, 1 / 2);
  else await scheduleSync(db, ids, now(), resources);
  return syncReport(context, account);
}

/**
 * Accepts that the missing records are gone. Starts a pass, which removes those that are still
 * missing.
 */
export async function acceptDoubtedPass(
  context: Context,
  account: string,
  list: DoubtedList,
): Promise<{ items: AccountSync[] }> {
  const { db, now, note } = context;
  const resources = context.resources.filter(({ doubts }) => doubts?.list === list);
  const accepted = await inTransaction(db, mirrorLock(account), async (trx) => {
    const { parts } = await coverage(
      { ...context, db: trx },
      context.actor.scope,
      resources,
      account,
    );
    const doubted = parts.filter((part) => part.doubted !== null);
    for (const part of doubted) await backdateMissing(trx, part);
    return missingDataIn(doubted).filter((missing) => missing.doubted);
  });
  await note({ target: list, details: { accepted: accepted.map(({ reason }) => reason) } });
  if (accepted.length > 0) await scheduleSync(db, [account], now(), resources);
  return syncReport(context, account);
}

/** What the overview shows that is not mirrored. Its own revision rises with a shift note. */
const ownOnOverview = [operationList.name, caseList.name, dashboards.overview];

export async function currentRevisions(context: ActorContext): Promise<Record<string, number>> {
  const { db, actor } = context;
  const revisions = await revisionsOf(db, actor.scope);
  const revisionOf = (name: string): number => {
    const own = name === dashboards.overview ? ownOnOverview : [mirrorOf(name)];
    const sources = new Set([
      ...own,
      ...resourcesBehind(context, name).map((resource) => resource.name),
    ]);
    return [...sources].reduce((sum, source) => sum + (revisions.get(source) ?? 0), 0);
  };
  const names = [...lists.keys(), ...Object.values(dashboards)];
  const { accounts } = await reachableAccounts(db, actor.scope);
  return {
    ...Object.fromEntries(
      names.filter((name) => name !== auditList.name).map((name) => [name, revisionOf(name)]),
    ),
    [ACCOUNTS_REVISION]: crc32(JSON.stringify([accounts, actor.role, actor.scope])),
  };
}
