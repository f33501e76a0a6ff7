import { accountsIn, type LinkedAccount } from "@/lib/db/connections/connections";
import type { Db } from "@/lib/db/engine/database";
import {
  isBehind,
  syncStateOf,
  syncStatesOf,
  type SyncState,
  type SyncStateKey,
} from "@/lib/db/sync/sync-states";
import type { AccountSync } from "@/lib/model/connections/account";
import type { MissingData, RecordKey } from "@/lib/model/lists/list";
import { distinctMissingData } from "@/lib/model/overview/figures";
import type { AccountScope } from "@/lib/model/people/people";
import { problem, type Problem } from "@/lib/model/problem";
import { formatCount, humanize } from "@/lib/model/text/words";
import { ageOf, SECOND, toIso } from "@/lib/model/time/time";
import { reachableAccounts } from "@/lib/server/core/accounts/accounts";
import type { ActorContext } from "@/lib/server/core/context";
import type { ListCoverage } from "@/lib/server/core/lists/served-list";
import type { Services } from "@/lib/server/core/services";
import { doubtOf, type Doubt } from "./missing-records";
import { progressOf } from "./first-reads";
import { ownMemory } from "./full-pass";
import { intervalOf, serviceOf, type MirroredResource } from "./resource";

/** A poll this late is waiting on a slow vendor, and has not failed yet. */
const OVERDUE_AFTER = 15 * SECOND;

/** After this long, showing the mirror's copy is better than waiting. */
export const LIVE_READ_WITHIN = 5 * SECOND;

export interface Coverage extends Omit<AccountSync, "keyNumber" | "callsToday"> {
  /** The reasons in `incomplete`, and the holes in its history. */
  missingData: MissingData[];
  /** How far its first read is, from 0 to 1. Null if that has ended or failed, or is not due. */
  firstRead: number | null;
}

const stateKey = ({ account, resource, part }: SyncStateKey): string =>
  `${resource} ${part} ${account}`;

/** A provider polls incidents for all its accounts, so the poll state is stored on the provider. */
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

const licenceHint =
  "The account may have no licence for this service; a test of its connection tells more.";

/** What went wrong in the last read, as sentences. */
export function lastErrorOf(
  resource: MirroredResource,
  state: SyncState | undefined,
): string | null {
  const sentences = [
    state?.trouble,
    state?.cause === "noAccess" && licenceHint,
    state?.cause === "cutOff" && resource.cutOffReason?.(ownMemory(state), state.succeededAt ?? 0),
  ];
  return sentences.filter(Boolean).join(" ") || null;
}

function doubtReason({ doubts, noun }: MirroredResource, { missing, of, isEmpty }: Doubt): string {
  // All the lists of devices use the same sentence, so that it is shown only once.
  const many = doubts?.list === "devices" ? "devices" : noun.many;
  const drop = isEmpty
    ? `The vendor suddenly lists no ${many}`
    : `The vendor has stopped listing ${formatCount(missing)} of ${formatCount(of)} ${many}`;
  return `${drop}. Parapet keeps what it last read until a day's reads agree, or an admin accepts the change.`;
}

function coverageOf(
  resource: MirroredResource,
  account: LinkedAccount,
  states: Map<string, SyncState>,
  now: number,
): Coverage {
  const { name, noun, feed, doubts, holes } = resource;
  const poll = states.get(
    stateKey({ account: polledBy(resource, account), resource: name, part: "poll" }),
  );
  const pass = states.get(stateKey({ account: account.id, resource: name, part: "pass" }));
  const asOf = poll?.succeededAt ?? pass?.succeededAt ?? null;
  const everyMs = (feed ? poll : pass)?.everyMs ?? intervalOf(resource, "poll");
  const isStretched = everyMs > intervalOf(resource, "poll");
  const doubt = doubtOf(pass);
  const overdue =
    asOf !== null &&
    !doubt?.isEmpty &&
    ageOf(asOf, now) > (feed && !isStretched ? 1 : 2) * everyMs + OVERDUE_AFTER;
  const late = overdue
    ? `The vendor has not been read lately, so new ${noun.many} may be missing.`
    : null;
  const reading = !pass || isBehind(pass) ? `Not all ${noun.many} have been read yet.` : null;
  const switchedOff = account[serviceOf(resource)] === 0;
  const lastError = switchedOff
    ? null
    : (lastErrorOf(resource, poll) ?? lastErrorOf(resource, pass));
  const isFirstRead = (pass?.succeededAt ?? null) === null && lastError === null;
  const missingIn = (state: SyncState | undefined, otherwise: string | null): MissingData[] => {
    const reason = lastErrorOf(resource, state) ?? otherwise;
    if (reason === null) return [];
    const missing = { account: account.id, reason };
    if (switchedOff || state?.cause === "noAccess") return [{ ...missing, noAccess: true }];
    return [isFirstRead ? { ...missing, firstRead: true } : missing];
  };
  const missingData = switchedOff
    ? missingIn(
        undefined,
        `This service is switched off for the account, in Settings. ${licenceHint}`,
      )
    : feed
      ? distinctMissingData([...missingIn(poll, late), ...missingIn(pass, reading)])
      : missingIn(pass, reading ?? late);
  const doubted = !switchedOff && doubt && doubts ? doubts.list : null;
  if (doubt && doubted)
    missingData.unshift({ account: account.id, reason: doubtReason(resource, doubt), doubted });
  const history = pass && holes && !switchedOff ? holes(ownMemory(pass), now) : [];
  return {
    account: account.id,
    resource: name,
    label: humanize(noun.many),
    switchedOff,
    everySeconds: Math.round(everyMs / SECOND),
    asOf: switchedOff ? null : toIso(asOf),
    lastFullPass: toIso(pass?.succeededAt ?? null),
    lastError,
    doubted,
    firstRead: isFirstRead && !switchedOff ? progressOf(pass) : null,
    incomplete: missingData.map(({ reason }) => reason),
    missingData: [
      ...missingData,
      ...history.map(({ reason, before }) => ({
        account: account.id,
        reason,
        before: toIso(before),
      })),
    ],
  };
}

/** How old each account's part of these mirrors is, and what is missing from it. */
export async function coverage(
  { db, now }: Pick<Services, "db" | "now">,
  within: AccountScope,
  resources: readonly MirroredResource[],
  only?: string,
): Promise<{ scope: AccountScope; parts: Coverage[] }> {
  const { rows, scope } = await reachableAccounts(db, within, only);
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
export function missingDataIn(parts: readonly Coverage[]): MissingData[] {
  return distinctMissingData(parts.flatMap(({ missingData }) => missingData));
}

export async function mirrorCoverage(
  context: ActorContext,
  resources: readonly MirroredResource[],
  only?: string,
): Promise<ListCoverage> {
  const { scope, parts: all } = await coverage(context, context.actor.scope, resources, only);
  // An account that lacks a service is not missing from its lists, unless that leaves none.
  const served = all.filter(({ switchedOff }) => !switchedOff);
  const parts = served.length > 0 ? served : all;
  return {
    scope:
      served.length === all.length ? scope : [...new Set(served.map(({ account }) => account))],
    asOf: parts.flatMap(({ asOf }) => asOf ?? []).sort()[0] ?? null,
    incomplete: missingDataIn(parts),
  };
}

/** The error for a record that is not in the mirror. Until a pass has finished, it may still exist. */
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
  const cause = lastErrorOf(resource, pass) ?? `Not all ${noun.many} have been read yet.`;
  return problem(503, `The ${record} is not among those that have been read. ${cause}`);
}

/** For a list that is made from one resource. */
export function resourceCoverage(
  resource: MirroredResource,
): (context: ActorContext, only?: string) => Promise<ListCoverage> {
  return (context, only) => mirrorCoverage(context, [resource], only);
}
