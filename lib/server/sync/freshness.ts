import { isBehind, syncStatesOf, type SyncState, type SyncStateKey } from "@/lib/db/sync-states";
import type { AccountSync } from "@/lib/model/account";
import { distinctGaps } from "@/lib/model/figures";
import type { Gap } from "@/lib/model/list";
import type { AccountScope } from "@/lib/model/people";
import { SECOND, toIso } from "@/lib/model/time";
import { reachableAccounts } from "@/lib/server/connections/accounts";
import type { Reach } from "@/lib/server/lists/served-list";
import type { Context } from "@/lib/server/setup/context";
import type { MirroredResource } from "./resource";

/** A poll that is this late is waiting on an upstream that is slow, and has not failed yet. */
const OVERDUE_AFTER = 15 * SECOND;

/** Past this, the mirror's copy serves a person better than waiting does. */
export const LIVE_READ_WITHIN = 5 * SECOND;

export type Coverage = Omit<AccountSync, "callsToday">;

const stateKey = ({ account, resource, part }: SyncStateKey): string =>
  `${resource} ${part} ${account}`;

function coverageOf(
  resource: MirroredResource,
  account: string,
  states: Map<string, SyncState>,
  now: number,
): Coverage {
  const { name, noun, feed, passEveryMs } = resource;
  const [poll, pass] = (["poll", "pass"] as const).map((part) =>
    states.get(stateKey({ account, resource: name, part })),
  );
  const asOf = poll?.succeededAt ?? pass?.succeededAt ?? null;
  const overdue =
    asOf !== null && now - asOf > (feed?.pollEveryMs ?? 2 * passEveryMs) + OVERDUE_AFTER;
  const late = overdue
    ? `The upstream has not been read lately, so new ${noun.many} may be missing.`
    : null;
  const reading = !pass || isBehind(pass) ? `Not all ${noun.many} have been read yet.` : null;
  const reasons = new Set(
    feed ? [poll?.trouble ?? late, pass?.trouble ?? reading] : [pass?.trouble ?? reading ?? late],
  );
  return {
    account,
    resource: name,
    asOf: toIso(asOf),
    lastFullPass: toIso(pass?.succeededAt ?? null),
    incomplete: [...reasons].filter((reason) => reason !== null),
  };
}

/** How old each account's part of these mirrors is, and what is missing from it. */
export async function coverage(
  { db, actor, now }: Pick<Context, "db" | "now"> & { actor: { scope: AccountScope } },
  resources: readonly MirroredResource[],
  only?: string,
): Promise<{ scope: AccountScope; parts: Coverage[] }> {
  const { accounts, scope } = await reachableAccounts(db, actor.scope, only);
  const found = await syncStatesOf(
    db,
    scope,
    resources.map(({ name }) => name),
  );
  const states = new Map(found.map((state) => [stateKey(state), state]));
  const parts = accounts.flatMap(({ id }) =>
    resources.map((resource) => coverageOf(resource, id, states, now())),
  );
  return { scope, parts };
}

/** A reason that several resources share is given once. */
export function gapsIn(parts: readonly Coverage[]): Gap[] {
  const gaps = parts.flatMap(({ account, incomplete }) =>
    incomplete.map((reason) => ({ account, reason })),
  );
  return distinctGaps(gaps);
}

export async function mirrorReach(
  context: Context,
  resources: readonly MirroredResource[],
  only?: string,
): Promise<Reach> {
  const { scope, parts } = await coverage(context, resources, only);
  return {
    scope,
    asOf: parts.flatMap(({ asOf }) => asOf ?? []).sort()[0] ?? null,
    incomplete: gapsIn(parts),
  };
}

/** For a list that is made from one resource. */
export function reachOf(
  resource: MirroredResource,
): (context: Context, only?: string) => Promise<Reach> {
  return (context, only) => mirrorReach(context, [resource], only);
}
