import { accountsIn, type LinkedAccount } from "@/lib/db/connections";
import type { Db } from "@/lib/db/engines";
import {
  isBehind,
  syncStateOf,
  syncStatesOf,
  type SyncState,
  type SyncStateKey,
} from "@/lib/db/sync-states";
import { licenceHint, type AccountSync } from "@/lib/model/account";
import { distinctGaps } from "@/lib/model/figures";
import type { Gap, RecordKey } from "@/lib/model/list";
import type { AccountScope } from "@/lib/model/people";
import { problem, type Problem } from "@/lib/model/problem";
import { SECOND, toIso } from "@/lib/model/time";
import { humanize } from "@/lib/model/words";
import { reachableAccounts } from "@/lib/server/connections/accounts";
import type { Reach } from "@/lib/server/lists/served-list";
import type { Context } from "@/lib/server/setup/context";
import { intervalOf, serviceOf, type MirroredResource } from "./resource";

/** A poll that is this late is waiting on an upstream that is slow, and has not failed yet. */
const OVERDUE_AFTER = 15 * SECOND;

/** Past this, the mirror's copy serves a person better than waiting does. */
export const LIVE_READ_WITHIN = 5 * SECOND;

export type Coverage = Omit<AccountSync, "keyNumber" | "callsToday">;

const stateKey = ({ account, resource, part }: SyncStateKey): string =>
  `${resource} ${part} ${account}`;

/** A provider polls incidents for all its accounts, and keeps the one state of that. */
function polledBy({ feed }: MirroredResource, { id, through }: LinkedAccount): string {
  return (feed?.managed && through) ?? id;
}

export async function pollStateOf(
  db: Db,
  resource: MirroredResource,
  id: string,
): Promise<SyncState> {
  const [account] = await accountsIn(db, [id]);
  return syncStateOf(db, {
    account: account ? polledBy(resource, account) : id,
    resource: resource.name,
    part: "poll",
  });
}

function coverageOf(
  resource: MirroredResource,
  account: LinkedAccount,
  states: Map<string, SyncState>,
  now: number,
): Coverage {
  const { name, noun, feed } = resource;
  const poll = states.get(
    stateKey({ account: polledBy(resource, account), resource: name, part: "poll" }),
  );
  const pass = states.get(stateKey({ account: account.id, resource: name, part: "pass" }));
  const asOf = poll?.succeededAt ?? pass?.succeededAt ?? null;
  const everyMs = (feed ? poll : pass)?.everyMs ?? intervalOf(resource, "poll");
  const isStretched = everyMs > intervalOf(resource, "poll");
  const overdue =
    asOf !== null && now - asOf > (feed && !isStretched ? 1 : 2) * everyMs + OVERDUE_AFTER;
  const late = overdue
    ? `The upstream has not been read lately, so new ${noun.many} may be missing.`
    : null;
  const reading = !pass || isBehind(pass) ? `Not all ${noun.many} have been read yet.` : null;
  const switchedOff = account[serviceOf(resource)] === 0;
  const reasons = switchedOff
    ? [`This service is switched off for the account, in Settings. ${licenceHint}`]
    : feed
      ? [poll?.trouble ?? late, pass?.trouble ?? reading]
      : [pass?.trouble ?? reading ?? late];
  return {
    account: account.id,
    resource: name,
    label: humanize(noun.many),
    switchedOff,
    everySeconds: Math.round(everyMs / SECOND),
    asOf: switchedOff ? null : toIso(asOf),
    lastFullPass: toIso(pass?.succeededAt ?? null),
    lastError: switchedOff ? null : (poll?.trouble ?? pass?.trouble ?? null),
    incomplete: [...new Set(reasons)].filter((reason) => reason !== null),
  };
}

/** How old each account's part of these mirrors is, and what is missing from it. */
export async function coverage(
  { db, actor, now }: Pick<Context, "db" | "now"> & { actor: { scope: AccountScope } },
  resources: readonly MirroredResource[],
  only?: string,
): Promise<{ scope: AccountScope; parts: Coverage[] }> {
  const { rows, scope } = await reachableAccounts(db, actor.scope, only);
  const keepers =
    scope === "all" ? scope : [...new Set(rows.flatMap(({ id, through }) => [id, through ?? id]))];
  const found = await syncStatesOf(
    db,
    keepers,
    resources.map(({ name }) => name),
  );
  const states = new Map(found.map((state) => [stateKey(state), state]));
  const parts = rows.flatMap((account) =>
    resources.map((resource) => coverageOf(resource, account, states, now())),
  );
  return { scope, parts };
}

/** A reason that several resources share is given once. */
export function gapsIn(parts: readonly Coverage[]): Gap[] {
  const gaps = parts.flatMap(({ account, incomplete, lastFullPass, lastError }) =>
    incomplete.map((reason): Gap => {
      if (reason.endsWith(licenceHint)) return { account, reason, noAccess: true };
      const isFirstRead = lastFullPass === null && lastError === null;
      return isFirstRead ? { account, reason, firstRead: true } : { account, reason };
    }),
  );
  return distinctGaps(gaps);
}

export async function mirrorReach(
  context: Context,
  resources: readonly MirroredResource[],
  only?: string,
): Promise<Reach> {
  const { scope, parts: all } = await coverage(context, resources, only);
  // An account that lacks a service is not missing from its lists, unless that leaves none.
  const served = all.filter(({ switchedOff }) => !switchedOff);
  const parts = served.length > 0 ? served : all;
  return {
    scope:
      served.length === all.length ? scope : [...new Set(served.map(({ account }) => account))],
    asOf: parts.flatMap(({ asOf }) => asOf ?? []).sort()[0] ?? null,
    incomplete: gapsIn(parts),
  };
}

/** Why a record is not in the mirror. Until a pass has ended, that does not mean that there is none. */
export async function notMirrored(
  db: Db,
  resource: MirroredResource,
  { account, id }: RecordKey,
): Promise<Problem> {
  const { name, noun } = resource;
  const [linked] = await accountsIn(db, [account]);
  const pass = await syncStateOf(db, { account, resource: name, part: "pass" });
  const record = `${noun.one} "${id.slice(0, 256)}"`;
  if (pass.succeededAt !== null || !linked?.[serviceOf(resource)])
    return problem(404, `There is no ${record} in this account.`);
  const cause = pass.trouble ?? `Not all ${noun.many} have been read yet.`;
  return problem(503, `The ${record} is not among those that have been read. ${cause}`);
}

/** For a list that is made from one resource. */
export function reachOf(
  resource: MirroredResource,
): (context: Context, only?: string) => Promise<Reach> {
  return (context, only) => mirrorReach(context, [resource], only);
}
